import { MessageSquarePlus, X } from 'lucide-react';
import { useRef } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { SearchInput, Textarea } from '@/components/ui/input';
import { Pager } from '@/components/ui/pager';
import { DiffView } from '@/components/write/diff-view';
import type { PatchLine } from '@/lib/base/patch-lines';
import { setQueryParams } from '@/lib/client/location';
import { setOffset, useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { locale, rich, t } from '@/lib/client/words';
import type { ChangedFile, Changes } from '@/lib/contract/work';
import type { Comments } from './answer-draft';
import { MAX_POINTS } from './feedback-list';
import { ModelFinding, type SignedFinding } from './second-opinion/model-finding';

const FILES_A_PAGE = 25;
const FEW_FILES = 5;

const omissions = {
  later: t('job-page.lines-gone'),
  binary: t('workflows.diff-binary'),
  large: t('workflows.diff-too-large'),
  secret: t('workflows.diff-secret-file'),
  submodule: t('workflows.diff-submodule'),
};

interface Props {
  /** Gives the lines that `changes` leaves for later. */
  run?: string;
  changes: Changes;
  comments?: Comments;
  findings: SignedFinding[];
}

/** A page of files at a time. With `comments`, each line takes one. */
export function ChangedFiles({ changes: { files, fileCount, commit }, ...shared }: Props) {
  const [query] = useQueryParam('diff');
  const offset = useOffset('diffOffset');
  const top = useRef<HTMLDivElement>(null);
  const wanted = query?.trim().toLowerCase() ?? '';
  const found = files.filter(({ path }) => path.toLowerCase().includes(wanted));
  const sum = (side: 'added' | 'removed') =>
    files.reduce((all, file) => all + file[side], 0).toLocaleString(locale);

  function turnPage(next: number) {
    setOffset(next, 'diffOffset');
    top.current?.scrollIntoView();
  }

  return (
    <div
      ref={top}
      role="group"
      aria-label={t('workflows.changed-files')}
      className="grid scroll-mt-4 grid-cols-1 gap-2"
    >
      <div className="flex flex-wrap items-center gap-2 text-xs text-muted">
        <p>
          {rich('workflows.changed-file-count', {
            fileCount,
            span: <span className="font-mono">{commit.slice(0, 7)}</span>,
          })}
          {fileCount > files.length && t('workflows.list-truncated', { count: files.length })}
        </p>
        <p className="mr-auto font-mono">
          +{sum('added')} −{sum('removed')}
        </p>
        {(files.length > FEW_FILES || query) && (
          <SearchInput
            label={t('job-page.find-file')}
            className="w-56 max-sm:w-full"
            value={query ?? ''}
            onChange={(typed) => setQueryParams({ diff: typed, diffOffset: null })}
          />
        )}
      </div>
      {wanted && found.length === 0 && (
        <p className="py-4 text-sm text-muted">{t('job-page.no-file-found')}</p>
      )}
      {found.slice(offset, offset + FILES_A_PAGE).map((file, index) => (
        <FileDiff key={`${index} ${file.path}`} listed={file} {...shared} />
      ))}
      <Pager
        page={{ offset, limit: FILES_A_PAGE, total: found.length }}
        onOffset={turnPage}
        labels={[t('job-page.previous-files'), t('job-page.next-files')]}
      />
    </div>
  );
}

function FileDiff({
  run,
  listed,
  comments,
  findings,
}: Omit<Props, 'changes'> & { listed: ChangedFile }) {
  const { data, error } = useView(
    'changes/{id}',
    run && listed.omitted === 'later' ? { id: run, path: listed.path } : null,
  );
  const file = data?.changes?.files[0] ?? listed;
  const isLoading = run && file.omitted === 'later' && !data;
  const own = comments && lineComments(file, comments);
  const below = (row: PatchLine) => {
    const found = findings.filter(
      ({ path, line }) => path === file.path && line && line === row.after,
    );
    if (found.length === 0) return own?.below(row);
    return (
      <>
        {found.map((finding, index) => (
          <ModelFinding key={index} finding={finding} comments={comments} isInPlace />
        ))}
        {own?.below(row)}
      </>
    );
  };
  return (
    <DiffView
      diff={file}
      badges={<FileBadges file={file} />}
      empty={
        isLoading
          ? (error?.message ?? t('job-page.loading-lines'))
          : file.omitted && omissions[file.omitted]
      }
      beside={own?.beside}
      below={below}
    />
  );
}

function FileBadges({ file: { renamedFrom, mode } }: { file: ChangedFile }) {
  return (
    <>
      {renamedFrom && (
        <span className="min-w-0 wrap-anywhere text-muted">
          {t('branch.renamed-from', { path: renamedFrom })}
        </span>
      )}
      {mode && (
        <Badge>
          {t('branch.file-mode', { before: `m${mode.before}`, after: `m${mode.after}` })}
        </Badge>
      )}
    </>
  );
}

function lineComments({ path }: ChangedFile, { feedback, onChange }: Comments) {
  function locate({ kind, before, after }: PatchLine) {
    const [line, removed] = [after ?? before, kind === 'removed' || undefined];
    const index = feedback.findIndex(
      (point) => point.path === path && point.line === line && point.removed === removed,
    );
    const name = t('workflows.line-of-file', { hasRemoved: !!removed, line, path });
    return { line, removed, index, name, point: feedback[index] };
  }

  function beside(row: PatchLine) {
    const { line, removed, name, point } = locate(row);
    if (line === undefined || point || feedback.length >= MAX_POINTS) return null;
    return (
      <button
        type="button"
        aria-label={t('workflows.comment-on', { name })}
        className="grid h-5 w-6 cursor-pointer place-items-center text-muted opacity-40 -outline-offset-2 group-hover/line:text-accent group-hover/line:opacity-100 focus-visible:opacity-100"
        onClick={() =>
          onChange([...feedback, { severity: 'required', comment: '', path, line, removed }])
        }
      >
        <MessageSquarePlus aria-hidden className="size-3.5" />
      </button>
    );
  }

  function below(row: PatchLine) {
    const { index, name, point } = locate(row);
    if (!point) return null;
    return (
      <div className="flex gap-2 border-y bg-raised p-2 font-sans">
        <Textarea
          aria-label={t('workflows.your-comment-on', { name })}
          placeholder={t('workflows.line-comment-field')}
          autoFocus={point.comment === ''}
          rows={1}
          maxLength={10_000}
          className="field-sizing-content max-h-48 min-w-0 flex-1"
          value={point.comment}
          onChange={(comment) => onChange(feedback.with(index, { ...point, comment }))}
        />
        <Button
          icon={X}
          aria-label={t('workflows.remove-your-comment', { name })}
          onClick={() => onChange(feedback.toSpliced(index, 1))}
        />
      </div>
    );
  }

  return { beside, below };
}
