import { Eye, Pencil } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { useFileDraft } from '@/components/write/use-file-draft';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

const modes = [
  { value: 'rendered', label: t('notes.rendered') },
  { value: 'source', label: t('notes.source') },
] as const;

export type Reading = ReturnType<typeof useReading>;

/** An open file, and how it is shown. One with unsaved changes opens in the editor. */
export function useReading(path: string, startsEditing?: true) {
  const view = useView('files/{path}', { path });
  const [mode, setMode] = useState<'rendered' | 'source'>('rendered');
  const { draft } = useFileDraft(path);
  const [editing, setEditing] = useState<boolean | undefined>(startsEditing);
  if (editing === undefined && draft) setEditing(true);
  return { path, view, mode, setMode, editing, setEditing, isMarkdown: /\.md$/i.test(path) };
}

export function ReadingControls({ reading }: { reading: Reading }) {
  const { view, mode, setMode, editing, setEditing, isMarkdown } = reading;
  if (!view.data) return null;
  return (
    <>
      {view.data.editable ? (
        <Button
          icon={editing ? Eye : Pencil}
          className="mr-auto"
          onClick={() => setEditing(!editing)}
        >
          {editing ? t('notes.read') : t('notes.edit')}
        </Button>
      ) : (
        <span className="mr-auto text-xs text-muted">{t('notes.read-only')}</span>
      )}
      {isMarkdown && !editing && (
        <SegmentedControl label={t('notes.show')} value={mode} onChange={setMode} options={modes} />
      )}
      {view.data.content && (
        <CopyButton text={view.data.content} label={t('notes.copy-the-file')} />
      )}
    </>
  );
}
