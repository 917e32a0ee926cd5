import { FlaskConical, Lock, Search } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import { Input } from '@/components/ui/input';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { setQueryParams } from '@/lib/client/location';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import type { Distillation } from '@/lib/contract/views/distillation';
import { NoteRow } from './note-row';

export function Notes({ distillation, query }: { distillation: Distillation; query: string }) {
  const { notes, notesHidden, page } = distillation;
  const [selected, select] = useQueryParam('note');
  const [, setOffset] = useOffset();
  if (notesHidden) {
    return (
      <Section flush title="Notes">
        <EmptyState icon={Lock} title="The notes are personal">
          They go to the personal zone of this brain, which this view cannot read.
        </EmptyState>
      </Section>
    );
  }
  const search = (
    <Input
      type="search"
      icon={Search}
      aria-label="Search notes"
      placeholder="Search notes"
      className="w-48"
      value={query}
      onChange={(event) => setQueryParams({ q: event.target.value, offset: null })}
    />
  );
  return (
    <Section flush title="Notes" count={page.total} actions={search} className="overflow-hidden">
      {page.total === 0 && (
        <EmptyState icon={FlaskConical} title={query ? 'No note matches' : 'No notes yet'}>
          {query
            ? 'Try other words.'
            : 'Run a job, and the decisions, code changes and to-dos of your transcripts appear here, as Markdown files in progression/distilled/.'}
        </EmptyState>
      )}
      <ul className="divide-y">
        {notes.map((note) => (
          <NoteRow
            key={note.path}
            note={note}
            open={note.path === selected}
            onToggle={() => select(note.path === selected ? null : note.path)}
          />
        ))}
      </ul>
      <Pager page={page} onOffset={setOffset} />
    </Section>
  );
}
