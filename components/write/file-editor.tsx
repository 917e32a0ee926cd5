import { lazy, Suspense, useCallback, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useDraft } from '@/lib/client/drafts';
import { useView } from '@/lib/client/use-view';
import { loadCode } from '@/lib/client/when-reachable';
import { useCanWrite } from '@/lib/client/write';
import type { FileView } from '@/lib/contract/views/files';
import { CodeEditor } from './code-editor';
import { reviewWrite } from './review-write';
import { useDryRun } from './use-dry-run';
import { yamlBlock } from './yaml-block';

const ConflictView = lazy(() => loadCode(() => import('./conflict-view')));

const ABSENT = 'absent';

interface FileDraft {
  text: string;
  /** The text that the draft started from. */
  base: string;
}

export const useFileDraft = (path: string) => useDraft<FileDraft>(`file:${path}`);

interface Props {
  path: string;
  /** A top-level YAML key whose block cannot be edited. */
  lockedKey?: string;
  /** What a file that does not exist yet starts as. */
  initialText?: string;
  onSaved?(): void;
}

export function FileEditor(props: Props) {
  const { path } = props;
  const view = useView('files/{path}', { path });
  const absent = { path, content: '', revision: ABSENT, editable: true, diagnostics: [] };
  return (
    <ViewBoundary
      view={view.error?.code === 'not_found' ? { data: absent, error: undefined } : view}
      label="this file"
    >
      {(file) => <OpenFile key={path} file={file} {...props} />}
    </ViewBoundary>
  );
}

function OpenFile({ file, path, lockedKey, initialText, onSaved }: Props & { file: FileView }) {
  const canWrite = useCanWrite();
  const [stored, setDraft] = useFileDraft(path);
  const [saving, setSaving] = useState(false);
  const { revision, editable } = file;
  const isNew = revision === ABSENT;
  const saved = file.content.replace(/\r\n?/g, '\n');
  const draft = !isNew && stored?.text === saved ? undefined : stored;
  const text = draft?.text ?? (isNew ? (initialText ?? '') : saved);
  const inConflict = draft !== undefined && draft.base !== saved && !saving;
  const request = { path, content: text, revision };
  const check = useDryRun(draft && !inConflict && !saving && canWrite ? request : null);
  const lockedRanges = useCallback(
    (current: string) => (lockedKey ? yamlBlock(current, lockedKey) : []),
    [lockedKey],
  );

  // Left in store, a draft that the file has caught up with would conflict with its next change.
  useEffect(() => {
    if (!isNew && stored?.text === saved) setDraft(undefined);
  }, [isNew, stored, saved, setDraft]);

  const edit = (next: string) =>
    setDraft(next === saved && !isNew ? undefined : { text: next, base: saved });

  async function save() {
    setSaving(true);
    const result = await reviewWrite({ title: `Save ${path}`, request, confirmLabel: 'Save' });
    setSaving(false);
    if (!result?.ok) return;
    setDraft(undefined);
    onSaved?.();
  }

  if (inConflict) {
    const theirs = isNew ? null : saved;
    return (
      <Suspense>
        <ConflictView path={path} base={draft.base} mine={text} theirs={theirs} onResolve={edit} />
      </Suspense>
    );
  }

  const diagnostics = check?.diagnostics ?? (check ? undefined : file.diagnostics);
  return (
    <div className="grid grid-cols-1 gap-3">
      <CodeEditor
        label={`Text of ${path}`}
        language={/\.ya?ml$/i.test(path) ? 'yaml' : 'text'}
        value={text}
        onChange={edit}
        diagnostics={diagnostics}
        lockedRanges={lockedRanges}
        readOnly={!editable}
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="mr-auto text-xs text-muted">
          {!editable ? 'Read-only.' : draft ? 'Unsaved changes.' : isNew ? 'New file.' : 'Saved.'}
          {lockedKey && ` The shaded ${lockedKey} block is locked.`}
        </p>
        <Button disabled={!draft} onClick={() => setDraft(undefined)}>
          Discard
        </Button>
        <Button
          variant="primary"
          disabled={!(draft || isNew) || !editable || !canWrite}
          onClick={save}
        >
          Review and save
        </Button>
      </div>
      {check?.ok === false && !diagnostics?.length && (
        <Notice tone="danger">{check.message}</Notice>
      )}
      <DiagnosticsList diagnostics={diagnostics ?? []} />
    </div>
  );
}
