import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { EmptyState } from '@/components/ui/empty-state';
import { Input } from '@/components/ui/input';
import { lazyPart } from '@/components/ui/lazy';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { setQueryParams } from '@/lib/client/location';
import { useOffset } from '@/lib/client/use-offset';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Journal } from '@/lib/contract/views/journal';
import { addDays, isDay, longDate } from './days';
import { useJournal } from './use-journal';

const JournalDay = lazyPart(() => import('./journal-day'));
const DayBriefing = lazyPart(() => import('@/components/briefings/day-briefing'));

function DayStepper({ asked, today }: { asked: string | null; today: string }) {
  const day = asked && isDay(asked) ? asked : today;
  const goTo = (next: string) =>
    setQueryParams({ day: next === today ? null : next, offset: null, briefing: null });
  return (
    <div className="flex items-center gap-1">
      {asked && asked !== today && (
        <Button size="sm" variant="ghost" onClick={() => goTo(today)}>
          {t('journal.back-to-today')}
        </Button>
      )}
      <Button
        data-repeatable
        icon={ChevronLeft}
        aria-label={t('journal.the-day-before')}
        onClick={() => goTo(addDays(day, -1))}
      />
      <Input
        type="date"
        aria-label={t('journal.day')}
        max={today}
        value={day}
        onChange={(typed) => isDay(typed) && goTo(typed)}
      />
      <Button
        data-repeatable
        icon={ChevronRight}
        aria-label={t('journal.the-day-after')}
        disabled={day >= today}
        onClick={() => goTo(addDays(day, 1))}
      />
    </div>
  );
}

/** In the morning there is nothing yet, and yesterday is what one came to read. */
function EmptyDay({ journal: { day, today } }: { journal: Journal }) {
  const yesterday = useJournal(day === today ? { day: addDays(day, -1) } : null).data;
  if (yesterday && yesterday.entries.length > 0) {
    return (
      <>
        <p className="border-b px-4 py-3 text-sm text-muted">{t('journal.today-empty')}</p>
        <JournalDay journal={yesterday} />
      </>
    );
  }
  return (
    <EmptyState
      icon={CalendarDays}
      title={
        day === today
          ? t('journal.today-empty-title')
          : t('journal.empty-day', { day: longDate(day) })
      }
    >
      {t('journal.empty-hint')}
    </EmptyState>
  );
}

export function JournalSection() {
  const [day] = useQueryParam('day');
  const [briefing] = useQueryParam('briefing');
  const offset = useOffset();
  const today = useJournal().data?.today;
  const params = { ...(day && { day }), ...(offset > 0 && { offset }) };
  const view = useJournal(params, { keepPrevious: true });
  return (
    <Section
      flush
      title={t('journal.journal')}
      className="overflow-hidden"
      actions={today && <DayStepper asked={day} today={today} />}
    >
      {briefing && <DayBriefing selected={briefing} />}{' '}
      <ViewBoundary view={view} label={t('journal.the-journal')}>
        {(journal) => (
          <>
            <DiagnosticsList diagnostics={journal.diagnostics} className="px-4 pt-3" />
            {journal.page.total > 0 ? (
              <JournalDay journal={journal} />
            ) : (
              <EmptyDay journal={journal} />
            )}
            <Pager page={journal.page} />
          </>
        )}
      </ViewBoundary>
    </Section>
  );
}
