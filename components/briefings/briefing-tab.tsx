import { Lock, Sunrise } from 'lucide-react';
import { useState } from 'react';
import { useAction } from '@/components/write/use-action';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Pager } from '@/components/ui/pager';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { BriefingCard } from './briefing-card';
import { BriefingSchedule } from './briefing-schedule';
import { BriefingServices } from './briefing-services';

/** Stands for the newest briefing in `?briefing=`. */
export const LATEST = 'latest';

export function BriefingTab({
  selected,
  onSelect,
  onLeave,
}: {
  selected: string;
  onSelect(id: string): void;
  onLeave(): void;
}) {
  const [offset, setOffset] = useState(0);
  const view = useView('briefings', offset > 0 ? { offset } : {}, { keepPrevious: true });
  const { send, disabled } = useAction();

  function turnTo(next: number) {
    setOffset(next);
    onSelect(LATEST);
  }

  async function create() {
    if ((await send({ type: 'briefing.create' })).ok) turnTo(0);
  }

  return (
    <ViewBoundary view={view} label={t('briefings.the-briefings')}>
      {({ locked, briefings, page, schedule, ollama, telegram }) => {
        if (locked) {
          return (
            <EmptyState icon={Lock} title={t('briefings.briefings-are-locked')}>
              {locked}
            </EmptyState>
          );
        }
        const openId = selected === LATEST ? briefings[0]?.id : selected;
        return (
          <div className="grid grid-cols-1 gap-4">
            <div className="flex items-center justify-between gap-3">
              <p className="text-xs text-muted">{t('briefings.subtitle')}</p>
              <Button variant="primary" icon={Sunrise} disabled={disabled} onClick={create}>
                {t('briefings.brief-me-now')}
              </Button>
            </div>
            {openId && !briefings.some(({ id }) => id === openId) && (
              <Notice>{t('briefings.linked-briefing-missing')}</Notice>
            )}
            {page.total === 0 ? (
              <EmptyState icon={Sunrise} title={t('briefings.no-briefing-yet')}>
                {t('briefings.empty-hint')}
              </EmptyState>
            ) : (
              <div className="rounded-lg border">
                <div className="divide-y">
                  {briefings.map((each) => (
                    <BriefingCard
                      key={each.id}
                      briefing={each}
                      open={each.id === openId}
                      onLeave={onLeave}
                    />
                  ))}
                </div>
                <Pager page={page} onOffset={turnTo} />
              </div>
            )}
            <BriefingSchedule schedule={schedule} />
            <BriefingServices ollama={ollama} telegram={telegram} />
          </div>
        );
      }}
    </ViewBoundary>
  );
}
