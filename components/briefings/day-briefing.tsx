import { Sunrise, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Details } from '@/components/ui/details';
import { formatMoment } from '@/components/ui/format-day';
import { IconButton } from '@/components/ui/icon-button';
import { Notice } from '@/components/ui/notice';
import { Pager } from '@/components/ui/pager';
import { Select } from '@/components/ui/select';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useAction } from '@/components/write/use-action';
import { localDay } from '@/lib/base/local-day';
import { setQueryParams } from '@/lib/client/location';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { LATEST } from './address';
import { BriefingSchedule } from './briefing-schedule';
import { BriefingServices } from './briefing-services';
import { BriefingText } from './briefing-text';

const PAGE_SIZE = 30;

const select = (briefing: string | null) => setQueryParams({ briefing });

/** The summary at the head of the journal, which turns to the day on which it was made. */
export default function DayBriefing({ selected }: { selected: string }) {
  const [offset, setOffset] = useState(0);
  const view = useView('briefings', { offset, limit: PAGE_SIZE });
  const { send, disabled } = useAction();
  const { briefings = [], page, locked } = view.data ?? {};
  const shown = selected === LATEST ? briefings[0] : briefings.find(({ id }) => id === selected);
  if (page && !shown && offset + PAGE_SIZE < page.total) setOffset(offset + PAGE_SIZE);

  const day = shown && localDay(Date.parse(shown.at));
  useEffect(() => {
    if (day) setQueryParams({ day: day === localDay(Date.now()) ? null : day, offset: null });
  }, [day]);

  const ref = useRef<HTMLElement>(null);
  const isLoaded = !!page;
  useEffect(() => {
    if (isLoaded) ref.current?.scrollIntoView({ block: 'start' });
  }, [isLoaded, day]);

  function turnTo(next: number) {
    setOffset(next);
    select(LATEST);
  }

  async function create() {
    if ((await send({ type: 'briefing.create' })).ok) turnTo(0);
  }

  return (
    <section
      ref={ref}
      aria-label={t('journal.briefing')}
      className="grid scroll-mt-16 grid-cols-1 gap-3 border-b bg-canvas px-4 py-3"
    >
      <div className="flex items-start gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">
          <h3 className="text-sm leading-8 font-semibold">{t('journal.briefing')}</h3>
          {briefings.length > 0 && (
            <Select
              aria-label={t('briefings.choose')}
              value={shown?.id}
              options={Object.fromEntries(briefings.map(({ id, at }) => [id, formatMoment(at)]))}
              onChange={select}
            >
              {!shown && <option value="" disabled />}
            </Select>
          )}
          {locked === null && (
            <Button icon={Sunrise} disabled={disabled} onClick={create}>
              {t('briefings.brief-me-now')}
            </Button>
          )}
        </div>
        <IconButton icon={X} label={t('notifications.close')} onClick={() => select(null)} />
      </div>
      <ViewBoundary view={view} label={t('briefings.the-briefings')}>
        {({ locked, page, schedule, ollama, telegram }) =>
          locked ? (
            <Notice title={t('briefings.briefings-are-locked')}>{locked}</Notice>
          ) : (
            <>
              {shown ? (
                <BriefingText {...shown} />
              ) : (
                <p className="text-sm text-muted">
                  {selected === LATEST ? t('briefings.empty-hint') : t('briefings.not-found')}
                </p>
              )}
              <Pager page={page} onOffset={turnTo} />
              <Details label={t('briefings.every-day')}>
                <div className="grid max-w-md grid-cols-1 gap-3">
                  <BriefingSchedule schedule={schedule} />
                  <BriefingServices ollama={ollama} telegram={telegram} />
                </div>
              </Details>
            </>
          )
        }
      </ViewBoundary>
    </section>
  );
}
