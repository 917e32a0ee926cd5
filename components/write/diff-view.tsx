import clsx from 'clsx';
import { Fragment, useMemo, useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { patchLines, type PatchLine } from '@/lib/base/patch-lines';
import { t } from '@/lib/client/words';
import type { Diff } from '@/lib/contract/write';

const PAGE = 1000;

const looks = {
  hunk: { row: 'bg-raised text-muted', sign: '' },
  note: { row: 'text-muted italic', sign: '' },
  same: { row: '', sign: '' },
  added: { row: 'bg-ok/12', sign: '+' },
  removed: { row: 'bg-danger/12', sign: '−' },
};

const NUMBER = 'w-9 shrink-0 pr-1.5 text-right text-muted tabular-nums select-none';

interface Props {
  diff: Diff;
  className?: string;
  /** Said in place of the lines, when there are none. */
  empty?: string;
  /** More about the file, beside its name. */
  badges?: ReactNode;
  /** For a review: what goes in front of a line, and under it. */
  beside?(line: PatchLine): ReactNode;
  below?(line: PatchLine): ReactNode;
}

export function DiffView({
  diff,
  className,
  empty = diff.kind === 'moved' ? t('write.moved-unchanged') : t('write.diff-empty'),
  badges,
  beside,
  below,
}: Props) {
  const lines = useMemo(() => patchLines(diff.patch, t('write.no-final-newline')), [diff.patch]);
  const [limit, setLimit] = useState(PAGE);
  return (
    <figure className={clsx('min-w-0 overflow-hidden rounded-md border bg-surface', className)}>
      <figcaption className="flex flex-wrap items-center gap-2 border-b px-3 py-1.5 font-mono text-xs">
        <span className="mr-auto min-w-0 font-medium wrap-anywhere">
          {diff.from && <span className="font-normal text-muted">{diff.from} → </span>}
          {diff.path}
        </span>
        {badges}
        {diff.kind === 'created' && <Badge tone="ok">{t('write.new')}</Badge>}
        {diff.kind === 'moved' && <Badge>{t('write.moved')}</Badge>}
        {diff.kind === 'deleted' && <Badge tone="danger">{t('write.deleted')}</Badge>}
        <span className="text-ok">+{diff.added}</span>
        <span className="text-danger">−{diff.removed}</span>
      </figcaption>
      {lines.length === 0 ? (
        <p className="px-3 py-2 text-xs text-muted">{empty}</p>
      ) : (
        <div
          role="group"
          aria-label={t('write.changes-to', { path: diff.path })}
          tabIndex={0}
          className="max-h-[50dvh] overflow-y-auto font-mono text-xs leading-5 -outline-offset-2"
        >
          {lines.slice(0, limit).map((line, index) => (
            <Fragment key={index}>
              <div data-line={line.kind} className={clsx('group/line flex', looks[line.kind].row)}>
                {beside && <span className="flex w-6 shrink-0 items-start">{beside(line)}</span>}
                <span className={NUMBER}>{line.before}</span>
                <span className={NUMBER}>{line.after}</span>
                <span className="w-5 shrink-0 text-center select-none">
                  {looks[line.kind].sign}
                </span>
                <span className="min-w-0 pr-3 wrap-anywhere whitespace-pre-wrap">{line.text}</span>
              </div>
              {below?.(line)}
            </Fragment>
          ))}
          {lines.length > limit && (
            <Button size="sm" className="m-2 font-sans" onClick={() => setLimit(limit + PAGE)}>
              {t('write.show-more-lines', { count: lines.length - limit })}
            </Button>
          )}
        </div>
      )}
    </figure>
  );
}

export function Diffs({ diffs = [] }: { diffs?: Diff[] }) {
  return diffs.map((diff) => <DiffView key={diff.path} diff={diff} />);
}
