import clsx from 'clsx';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { NoteLink } from './note-link';

export function NoteResults({ query, current }: { query: string; current: string | undefined }) {
  const params = { q: query, files: 1, limit: 20 };
  const view = useView('search', params, { keepPrevious: true });
  const searching = useView('search', params).data === undefined && !view.error;
  return (
    <ViewBoundary view={view} label={t('notes.the-results')}>
      {({ results }) => (
        <ul aria-label={t('notes.results')} aria-busy={searching}>
          {results.length === 0 && (
            <li className="px-2 py-1.5 text-xs text-muted">{t('notes.no-matches')}</li>
          )}
          {results.map(
            ({ path, excerpt }) =>
              path && (
                <li key={path}>
                  <NoteLink
                    path={path}
                    aria-current={path === current ? 'page' : undefined}
                    className={clsx(
                      'block rounded px-2 py-1.5 wrap-anywhere -outline-offset-2 hover:bg-raised',
                      path === current && 'bg-raised',
                    )}
                  >
                    <span className="text-sm">{path}</span>
                    <span className="line-clamp-2 text-xs text-muted">{excerpt}</span>
                  </NoteLink>
                </li>
              ),
          )}
        </ul>
      )}
    </ViewBoundary>
  );
}
