import { Dialog } from '@/components/ui/dialog';
import { FileEditor } from '@/components/write/file-editor';

interface Props {
  path: string;
  /** What the file starts as, if it does not exist yet. */
  initialText: string | undefined;
  onClose(): void;
}

export default function FocusDialog({ path, initialText, onClose }: Props) {
  return (
    <Dialog size="lg" title={`Edit the focus in ${path}`} onClose={onClose}>
      <FileEditor path={path} initialText={initialText || '# Focus\n\n'} onSaved={onClose} />
    </Dialog>
  );
}
