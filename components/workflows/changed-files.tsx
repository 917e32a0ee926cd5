import { MessageSquarePlus, X } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/input';
import { DiffView } from '@/components/write/diff-view';
import type { PatchLine } from '@/components/write/patch-lines';
import { rich, t } from '@/lib/client/words';
import type { ChangedFile, Changes } from '@/lib/contract/work';
import type { Feedback } from './answer-draft';
import { MAX_POINTS } from './feedback-list';

const omissions = {
  binary: t('workflows.diff-binary'),
  large: t('workflows.diff-too-large'),
  secret: t('workflows.diff-secret-file'),
  submodule: t('workflows.diff-submodule'),
};

export interface Comments {
  feedback: Feedback[];
  onChange(feedback: Feedback[]): void;
}

/** With `comments`, each line takes one. */
export function ChangedFiles({ changes, comments }: { changes: Changes; comments?: Comments }) {
  const { files, fileCount, commit } = changes;
  return (
    <div role="group" aria-label={t('workflows.changed-files')} className="grid grid-cols-1 gap-2">
      <p className="text-xs text-muted">
        {rich('workflows.changed-file-count', {
          fileCount,
          span: <span className="font-mono">{commit.slice(0, 7)}</span>,
        })}
        {fileCount > files.length && t('workflows.list-truncated', { count: files.length })}
      </p>
      {files.map((file, index) => (
        <DiffView
          key={index}
          diff={file}
          badges={<FileBadges file={file} />}
          empty={file.omitted && omissions[file.omitted]}
          {...(comments && lineComments(file, comments))}
        />
      ))}
    </div>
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
    const name = t('workflows.line-of-file', {
      hasRemoved: !!removed,
      line,
      path,
    });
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
          onChange={({ target }) =>
            onChange(feedback.with(index, { ...point, comment: target.value }))
          }
        />
        <Button
          variant="ghost"
          size="icon"
          icon={X}
          aria-label={t('workflows.remove-your-comment', { name })}
          onClick={() => onChange(feedback.toSpliced(index, 1))}
        />
      </div>
    );
  }

  return { beside, below };
}
