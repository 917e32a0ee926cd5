import { SearchX } from 'lucide-react';
import { useState } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { Pager, PREVIOUS_NEXT } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { Select } from '@/components/ui/select';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { Editing } from './entry-row';
import { LibraryFile } from './library-file';
import { useSimulation } from './simulation';

const PAGE_SIZE = 50;

export function Library(editing: Editing) {
  const { tier } = useSimulation();
  const [{ q, offset }, setSearch] = useState({ q: '', offset: 0 });
  const [target, setTarget] = useState('L1');
  const view = useView('library', { q, offset, tier, limit: PAGE_SIZE }, { keepPrevious: true });
  const page = view.data?.page;
  return (
    <Section
      flush
      title={t('sessions.library')}
      count={page?.total}
      actions={
        <label className="flex items-center gap-2">
          {t('sessions.add-to')}
          <Select
            value={target}
            onChange={setTarget}
            options={Object.keys(editing.layers).filter((layer) => layer !== 'L0')}
          />
        </label>
      }
    >
      <SearchInput
        label={t('sessions.search-the-library')}
        className="m-2"
        placeholder={t('sessions.library-search')}
        maxLength={200}
        value={q}
        onChange={(q) => setSearch({ q, offset: 0 })}
      />
      <ViewBoundary view={view} label={t('sessions.the-library')}>
        {({ files }) =>
          files.length === 0 ? (
            <EmptyState icon={SearchX} title={t('sessions.no-file-matches')}>
              {t('sessions.library-hint')}
            </EmptyState>
          ) : (
            <ul key={offset} className="max-h-[max(16rem,100dvh-31rem)] overflow-y-auto pb-1">
              {files.map((file) => (
                <LibraryFile key={file.path} file={file} target={target} {...editing} />
              ))}
            </ul>
          )
        }
      </ViewBoundary>
      {page && (
        <Pager
          page={page}
          labels={PREVIOUS_NEXT}
          onOffset={(next) => setSearch({ q, offset: next })}
        />
      )}
    </Section>
  );
}
