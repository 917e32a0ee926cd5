import { Undo2, X } from 'lucide-react';
import { authorName } from '@/components/ui/author';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { Diffs } from '@/components/write/diff-view';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { locale, rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { ChangeView } from '@/lib/contract/views/history';

const select = (change: string | null) => setQueryParams({ change });

export function ChangeDetails({ id }: { id: string }) {
  const view = useView('history/{id}', { id });
  const canUndo = useCanWrite() && view.data?.undoRefusal === null;
  const undo = () =>
    reviewWrite({
      title: t('history.undo-this-change'),
      confirmLabel: t('history.undo'),
      request: { action: { type: 'history.undo', change: id } },
    });

  return (
    <Section
      title={t('history.change')}
      className="lg:sticky lg:top-4 lg:col-span-3"
      actions={
        <>
          {(!view.data || view.data.source === 'cosmos') && (
            <Button icon={Undo2} className="text-ink" disabled={!canUndo} onClick={undo}>
              {t('history.undo')}
            </Button>
          )}
          <Button
            icon={X}
            aria-label={t('history.close-the-change')}
            onClick={() => select(null)}
          />
        </>
      }
    >
      <ViewBoundary view={view} label={t('history.this-change')}>
        {(change) => <Change {...change} />}
      </ViewBoundary>
    </Section>
  );
}

function byline({ id, source, action, by, at }: ChangeView) {
  const when = new Date(at).toLocaleString(locale);
  if (source === 'commit') return t('history.commit-by-on', { id: id.slice(0, 8), by, when });
  if (source !== 'cosmos') return t('history.saved-outside-cosmos', { when });
  return rich('history.change-byline', { code: <Code />, action, by: authorName(by), time: when });
}

function Change(change: ChangeView) {
  const { summary, source, paths, diffs, undoRefusal, undoes, undoneBy } = change;
  // A commit, or files that another program saved.
  const isOutside = source !== 'cosmos';
  const others = paths.filter((path) => !diffs.some((diff) => diff.path === path));
  const linkTo = (other: string | null, label: string) =>
    other && (
      <Button size="sm" onClick={() => select(other)}>
        {label}
      </Button>
    );
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex flex-wrap items-start gap-2">
        <div className="mr-auto min-w-0">
          <h3 className="font-medium wrap-anywhere">{summary}</h3>
          <p className="mt-1 text-xs text-muted">{byline(change)}</p>
        </div>
        {linkTo(undoes, t('history.show-undone-change'))}
        {linkTo(undoneBy, t('history.show-undoing-change'))}
      </div>
      {!isOutside && undoRefusal && (
        <Notice tone={undoneBy ? 'info' : 'warn'}>{undoRefusal}</Notice>
      )}
      <Diffs diffs={diffs} />
      {isOutside && others.length > 0 && (
        <div className="text-xs text-muted">
          <p>{t('history.files-without-diff')}</p>
          <ul className="mt-1 font-mono wrap-anywhere text-ink">
            {others.map((path) => (
              <li key={path}>{path}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
