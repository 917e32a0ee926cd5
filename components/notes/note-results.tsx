import clsx from 'clsx';
import { Play, Radio } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { dotted } from '@/components/ui/figures';
import { RelativeTime } from '@/components/ui/relative-time';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { timeZoneParam } from '@/lib/client/time-zone';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { SearchResult } from '@/lib/contract/views/search';
import { Marked } from './marked';
import { NoteLink } from './note-link';
import { placeParam, saidResultHref } from './place';
import { SearchFilters, useFilters } from './search-filters';
import { SearchScope } from './search-scope';

const ROW = 'block rounded px-2 py-1.5 wrap-anywhere -outline-offset-2 hover:bg-raised';

const isListed = ({ kind, path, turn }: SearchResult) =>
  turn !== undefined || (!!path && kind !== 'run' && kind !== 'proposal');

export function NoteResults({ query, current }: { query: string; current: string | undefined }) {
  const isHost = useView('overview').data?.liveSessions;
  const filters = useFilters();
  const params = {
    q: query,
    limit: 30,
    ...(isHost ? { ...filters, ...timeZoneParam() } : { files: 1 }),
  };
  const view = useView('search', params, { keepPrevious: true });
  const searching = useView('search', params).data === undefined && !view.error;
  const results = view.data?.results.filter(isListed) ?? [];
  return (
    <>
      {isHost && <SearchFilters seen={results.flatMap(({ project }) => project ?? [])} />}
      <ViewBoundary view={view} label={t('notes.the-results')}>
        {(search) => (
          <>
            <ul aria-label={t('notes.results')} aria-busy={searching}>
              {results.length === 0 && (
                <li className="px-2 py-1.5 text-xs text-muted">{t('notes.no-matches')}</li>
              )}
              {results.map((result) => (
                <li key={`${result.kind} ${result.id} ${result.path}`}>
                  <Result result={result} isOpen={result.path === current} />
                </li>
              ))}
            </ul>
            <SearchScope search={search} className="mt-2 border-t px-2 pt-2" />
          </>
        )}
      </ViewBoundary>
    </>
  );
}

function Result({ result, isOpen }: { result: SearchResult; isOpen: boolean }) {
  const { kind, title, path, heading, excerpt, marks, project, at } = result;
  const passage = (
    <span className="line-clamp-3 text-xs text-muted">
      <Marked text={excerpt} marks={marks} />
    </span>
  );
  const href = saidResultHref(result);
  const Icon = kind === 'run' ? Play : Radio;
  if (href)
    return (
      <AppLink href={href} className={ROW}>
        <span className="line-clamp-2 text-sm">{title}</span>
        <span className="flex flex-wrap items-center gap-x-1.5 text-xs font-medium text-muted">
          <Icon aria-hidden className="size-3" />
          {dotted(kind === 'run' ? t('shell.run') : t('shell.session'), project)}
          {at && <RelativeTime time={at} className="ml-auto font-normal" />}
        </span>
        {passage}
      </AppLink>
    );
  return (
    <NoteLink
      path={path ?? ''}
      passage={placeParam(result)}
      aria-current={isOpen ? 'page' : undefined}
      className={clsx(ROW, isOpen && 'bg-raised')}
    >
      <span className="text-sm">{path}</span>
      {heading && <span className="block truncate text-xs font-medium text-muted">{heading}</span>}
      {passage}
    </NoteLink>
  );
}
