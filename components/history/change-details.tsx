import { Undo2, X } from 'lucide-react';
import { authorName } from '@/components/ui/author';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { DiffView } from '@/components/write/diff-view';
import { reviewWrite } from '@/components/write/review-write';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { locale, rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { OutsideChange } from './outside-change';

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
  const linkTo = (other: string | null, label: string) =>
    other && (
      <Button size="sm" onClick={() => select(other)}>
        {label}
      </Button>
    );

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
        {({ summary, by, at, action, diffs, undoRefusal, undoes, undoneBy, source, paths }) =>
          source !== 'cosmos' ? (
            <OutsideChange change={{ id, summary, by, at, diffs, source, paths }} />
          ) : (
            <div className="grid grid-cols-1 gap-3">
              <div className="flex flex-wrap items-start gap-2">
                <div className="mr-auto min-w-0">
                  <h3 className="font-medium wrap-anywhere">{summary}</h3>
                  <p className="mt-1 text-xs text-muted">
                    {rich('history.change-byline', {
                      code: <Code />,
                      action,
                      by: authorName(by),
                      time: new Date(at).toLocaleString(locale),
                    })}
                  </p>
                </div>
                {linkTo(undoes, t('history.show-undone-change'))}
                {linkTo(undoneBy, t('history.show-undoing-change'))}
              </div>
              {undoRefusal && <Notice tone={undoneBy ? 'info' : 'warn'}>{undoRefusal}</Notice>}
              {diffs.map((diff) => (
                <DiffView key={diff.path} diff={diff} />
              ))}
            </div>
          )
        }
      </ViewBoundary>
    </Section>
  );
}
