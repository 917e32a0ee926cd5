import { Dialog } from '@/components/ui/dialog';
import { FileEditor } from '@/components/write/file-editor';
import { t } from '@/lib/client/words';

interface Props {
  path: string;
  initialText?: string;
  onSaved?(): void;
  onClose(): void;
}

export default function WorkflowEditor({ path, initialText, onSaved, onClose }: Props) {
  return (
    <Dialog
      size="lg"
      title={<span className="font-mono text-sm">{path}</span>}
      description={t('workflows.editor-hint')}
      onClose={onClose}
    >
      <FileEditor path={path} initialText={initialText} onSaved={onSaved ?? onClose} />
    </Dialog>
  );
}
