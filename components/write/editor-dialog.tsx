import type { ComponentProps } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { FileEditor } from './file-editor';

interface Props extends ComponentProps<typeof FileEditor> {
  /** In place of the path. */
  title?: string;
  description?: string;
  onClose(): void;
}

export default function EditorDialog({ title, description, onClose, ...editor }: Props) {
  const heading = title ?? <span className="font-mono text-sm">{editor.path}</span>;
  return (
    <Dialog size="lg" title={heading} description={description} onClose={onClose}>
      <FileEditor onSaved={onClose} {...editor} />
    </Dialog>
  );
}
