'use client';

import { MessageCircleQuestion, Sunrise } from 'lucide-react';
import { LATEST } from '@/components/briefings/address';
import { FirstSteps } from '@/components/first-steps/first-steps';
import { handOver } from '@/components/shell/handed-over';
import { Button } from '@/components/ui/button';
import { Page } from '@/components/ui/page';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import { AtWork } from './at-work';
import { longDate } from './days';
import { Focus } from './focus';
import { JournalSection } from './journal-section';
import { NeedsYou } from './needs-you';
import { NextTodos } from './next-todos';
import { useJournal } from './use-journal';

/** On a narrow screen the two columns are one: the first steps come second, and the journal last. */
const COLUMN = 'flex min-w-0 flex-col gap-4 max-lg:contents';

export function TodayPanel() {
  const today = useJournal().data?.today;
  const hasBriefings = useView('briefings', { limit: 1 }).data?.locked === null;
  const isHost = useView('overview').data?.liveSessions;
  const canAsk = useCanWrite() && isHost;
  return (
    <Page
      title={t('journal.today')}
      description={today ? longDate(today) : '\u00a0'}
      actions={
        <>
          {canAsk && (
            <Button icon={MessageCircleQuestion} onClick={() => handOver({ question: '' })}>
              {t('ask.open')}
            </Button>
          )}
          {hasBriefings && (
            <Button icon={Sunrise} onClick={() => setQueryParams({ briefing: LATEST })}>
              {t('journal.briefing')}
            </Button>
          )}
        </>
      }
    >
      <div className="flex gap-4 max-lg:flex-col lg:items-start">
        <div
          className={`${COLUMN} flex-1 max-lg:[&>:last-child]:order-4! max-lg:[&>:nth-child(n+2)]:order-2`}
        >
          <NeedsYou />
          <NextTodos />
          <AtWork />
          <JournalSection />
        </div>
        <div className={`${COLUMN} w-72 shrink-0 2xl:w-md max-lg:[&>:last-child]:order-3`}>
          <FirstSteps />
          <Focus />
        </div>
      </div>
    </Page>
  );
}
