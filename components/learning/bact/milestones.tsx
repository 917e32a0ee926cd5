import { Flag } from 'lucide-react';
import { ProgressBar } from '@/components/ui/progress-bar';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/client/words';
import type { Bact } from '@/lib/contract/views/learning';

const MOST_SHOWN = 4;

export function Milestones({ bact }: { bact: Bact }) {
  const { cycles, nextMilestone } = bact;
  const reached = [...bact.milestones].sort((a, b) => b.cycles - a.cycles);
  return (
    <Section title={t('learning.milestones')} count={reached.length}>
      <div className="grid gap-3 text-sm">
        <p className="text-2xl font-semibold tracking-tight tabular-nums">
          {t('bact.cycle-count', { cycles })}
        </p>
        <p className="flex justify-between gap-2">
          <span className="font-medium">{t('learning.next-milestone', { nextMilestone })}</span>
          <span className="text-muted tabular-nums">
            {t('learning.to-go', { left: nextMilestone - cycles })}
          </span>
        </p>
        <ProgressBar percent={(100 * cycles) / nextMilestone} className="h-1.5" />
        {reached.length === 0 && <p className="text-muted">{t('learning.cycles-hint')}</p>}
        {reached.slice(0, MOST_SHOWN).map((milestone) => (
          <p key={milestone.cycles} className="flex items-center gap-2">
            <Flag aria-hidden className="size-3.5 text-accent" />
            {t('learning.cycles', { cycles: milestone.cycles })}
            <span className="ml-auto text-xs text-muted">{milestone.day}</span>
          </p>
        ))}
      </div>
    </Section>
  );
}
