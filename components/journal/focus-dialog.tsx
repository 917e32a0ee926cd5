import { Dialog } from '@/components/ui/dialog';
import { FileEditor } from '@/components/write/file-editor';
import { t } from '@/lib/client/words';

interface Props {
  path: string;
  /** What the file starts as, if it does not exist yet. */
  initialText: string | undefined;
  onClose(): void;
}

export default function FocusDialog({ path, initialText, onClose }: Props) {
  return (
    <Dialog size="lg" title={t('journal.edit-focus', { path })} onClose={onClose}>
      <FileEditor
        path={path}
        initialText={initialText || `# ${t('journal.focus')}\n\n`}
        onSaved={onClose}
      />
    </Dialog>
  );
}
