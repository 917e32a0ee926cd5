import { useState } from 'react';
import { formatCost } from '@/components/ui/figures';
import { Notice } from '@/components/ui/notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import { t } from '@/lib/client/words';
import { AttemptDialog } from './attempt-dialog';
import type { ShownTrial } from './attempts';
import { MeasuresPlot } from './measures-plot';
import { PairedTable } from './paired-table';
import { isUnderWay, TrialBadges } from './verdict';

const meanings = {
  better: t('trial-page.better-means'),
  worse: t('trial-page.worse-means'),
  cheaper: t('trial-page.cheaper-means'),
  unclear: t('trial-page.unclear-means'),
};

export function TrialResult({ proposal, trial }: { proposal: string; trial: ShownTrial }) {
  const { verdict, grounds, reason, cases } = trial;
  const [opened, setOpened] = useState<number>();
  const attempts = cases.flatMap(({ title, attempts }) =>
    attempts.map((each) => ({ ...each, title })),
  );
  const done = attempts.filter(({ state }) => state !== 'due' && state !== 'working').length;
  const attempt = attempts.find(({ number }) => number === opened);
  const progress = t('trial-page.progress', {
    done,
    attempts: attempts.length,
    spent: formatCost(trial.spentUsd),
    budget: formatCost(trial.budgetUsd),
  });
  return (
    <div className="grid grid-cols-1 gap-4 text-sm">
      <div role="status" className="grid grid-cols-1 gap-1.5">
        <p className="flex flex-wrap items-center gap-2">
          <TrialBadges trial={trial} />
          <span className="text-xs text-muted tabular-nums">{progress}</span>
        </p>
        {verdict && <p className="font-medium">{meanings[verdict]}</p>}
        {grounds && <p>{grounds}</p>}
        {reason && <p>{reason}</p>}
      </div>
      {isUnderWay(trial) && (
        <ProgressBar percent={(100 * done) / attempts.length} className="h-1.5" />
      )}
      {trial.example && <Notice>{t('trial-page.invented-hint')}</Notice>}
      {trial.isStale && <Notice tone="warn">{t('trial-page.stale')}</Notice>}
      {/* Figures that are watched as they come in invite stopping at a lucky moment. */}
      {!isUnderWay(trial) && <MeasuresPlot measures={trial.measures} />}
      <PairedTable cases={cases} onOpen={setOpened} />
      <p className="text-xs text-muted">{t('trial-page.you-decide')}</p>
      {attempt && (
        <AttemptDialog proposal={proposal} attempt={attempt} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}
