import { useCallback, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { lazyPart } from '@/components/ui/lazy';
import { Notice } from '@/components/ui/notice';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { FileView } from '@/lib/contract/views/files';
import type { WriteRequest } from '@/lib/contract/write';
import { BringBackButton } from './bring-back-button';
import { CodeEditor } from './code-editor';
import { reviewWrite } from './review-write';
import { useDryRun } from './use-dry-run';
import { useFileDraft } from './use-file-draft';
import { yamlBlock } from './yaml-block';

const ConflictView = lazyPart(() => import('./conflict-view'));

const ABSENT = 'absent';

interface Props {
  path: string;
  /** A top-level YAML key whose block cannot be edited. */
  lockedKey?: string;
  /** What a file that does not exist yet starts as. */
  initialText?: string;
  /** The boot that the review weighs, for a manifest. */
  simulate?: WriteRequest['simulate'];
  onSaved?(): void;
}

export function FileEditor(props: Props) {
  const { path } = props;
  const view = useView('files/{path}', { path });
  const absent = {
    path,
    content: '',
    revision: ABSENT,
    editable: true,
    diagnostics: [],
    links: [],
    backlinks: [],
  };
  return (
    <ViewBoundary
      view={view.error?.code === 'not_found' ? { data: absent, error: undefined } : view}
      label={t('write.this-file')}
    >
      {(file) => <OpenFile key={path} file={file} {...props} />}
    </ViewBoundary>
  );
}

function OpenFile(props: Props & { file: FileView }) {
  const { file, path, lockedKey, initialText, simulate, onSaved } = props;
  const canWrite = useCanWrite();
  const { draft: stored, setDraft, ...drafts } = useFileDraft(path);
  const [saving, setSaving] = useState(false);
  const { revision, editable } = file;
  const isNew = revision === ABSENT;
  const saved = file.content.replace(/\r\n?/g, '\n');
  const draft = !isNew && stored?.text === saved ? undefined : stored;
  const text = draft?.text ?? (isNew ? (initialText ?? '') : saved);
  const deleted = isNew && !!draft?.base;
  const inConflict = draft !== undefined && !isNew && draft.base !== saved && !saving;
  const request = { path, content: text, revision, simulate };
  const check = useDryRun(draft && !inConflict && !saving && canWrite ? request : null);
  const lockedRanges = useCallback(
    (current: string) => (lockedKey ? yamlBlock(current, lockedKey) : []),
    [lockedKey],
  );

  // Left in store, a draft that the file has caught up with would conflict with its next change.
  useEffect(() => {
    if (!isNew && stored?.text === saved) setDraft(undefined);
  }, [isNew, stored, saved, setDraft]);

  const draftOf = (next: string, base: string) =>
    next === saved && !isNew ? undefined : { text: next, base };

  async function save() {
    setSaving(true);
    const result = await reviewWrite({
      title: t('write.save', { path }),
      request,
      confirmLabel: t('write.save-button'),
    });
    setSaving(false);
    if (!result?.ok) return;
    drafts.clear();
    onSaved?.();
  }

  const discarding = (
    <>
      {drafts.discarded && <BringBackButton onClick={drafts.bringBack} />}
      <Button disabled={!draft} onClick={drafts.discard}>
        {t('write.discard')}
      </Button>
    </>
  );
  // The saved file's line numbers are not those of a draft that began from another version.
  const diagnostics = check || inConflict ? check?.diagnostics : file.diagnostics;
  return (
    <div className="flex flex-col gap-3">
      <CodeEditor
        label={t('write.text-of', { path })}
        path={path}
        value={text}
        onChange={(next) => setDraft(draftOf(next, draft?.base ?? saved))}
        diagnostics={diagnostics}
        lockedRanges={lockedRanges}
        readOnly={!editable}
        short={inConflict}
      />
      {deleted && (
        <Notice tone="warn" title={t('write.deleted-meanwhile-title')}>
          {t('write.deleted-meanwhile-hint')}
        </Notice>
      )}
      {inConflict ? (
        <ConflictView
          path={path}
          base={draft.base}
          mine={text}
          theirs={saved}
          actions={discarding}
          onResolve={(merged) => drafts.replace(draftOf(merged, saved))}
        />
      ) : (
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="mr-auto text-xs text-muted">
            {!editable
              ? t('write.read-only')
              : draft
                ? t('write.unsaved-changes')
                : isNew
                  ? t('write.new-file')
                  : t('write.saved')}
            {lockedKey && t('write.locked-block-hint', { lockedKey })}
          </p>
          {discarding}
          <Button
            variant="primary"
            disabled={!(draft || isNew) || !editable || !canWrite}
            onClick={save}
          >
            {t('write.review-and-save')}
          </Button>
        </div>
      )}
      {check?.ok === false && !diagnostics?.length && (
        <Notice tone="danger">{check.message}</Notice>
      )}
      <DiagnosticsList diagnostics={diagnostics ?? []} />
    </div>
  );
}
