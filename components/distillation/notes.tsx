import { FlaskConical, Lock } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { ListSection } from '@/components/ui/list-section';
import { Section } from '@/components/ui/section';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { Distillation } from '@/lib/contract/views/distillation';
import { NoteRow } from './note-row';

export function Notes({ distillation, query }: { distillation: Distillation; query: string }) {
  const { notes, notesHidden, page } = distillation;
  if (notesHidden) {
    return (
      <Section flush title={t('distillation.notes')}>
        <EmptyState icon={Lock} title={t('distillation.notes-hidden-title')}>
          {t('distillation.notes-hidden-hint')}
        </EmptyState>
      </Section>
    );
  }
  const search = (
    <SearchInput
      label={t('distillation.search-notes')}
      className="w-48"
      value={query}
      onChange={(q) => setQueryParams({ q, offset: null })}
    />
  );
  return (
    <ListSection
      title={t('distillation.notes')}
      actions={search}
      className="overflow-hidden"
      page={page}
      empty={
        <EmptyState
          icon={FlaskConical}
          title={query ? t('distillation.no-note-matches') : t('distillation.no-notes-yet')}
        >
          {query ? t('distillation.no-match-hint') : t('distillation.no-notes-hint')}
        </EmptyState>
      }
    >
      {notes.map((note) => (
        <NoteRow key={note.path} note={note} />
      ))}
    </ListSection>
  );
}
