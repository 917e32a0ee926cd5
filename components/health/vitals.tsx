import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { formatPercent } from '@/components/ui/figures';
import { Term } from '@/components/ui/term';
import { toneText, type Tone } from '@/components/ui/tone';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import { t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';
import { alwaysStanding } from './always-loaded';

export function Vitals({ health }: { health: Health }) {
  const { layer0, drift, coldStarts } = health;
  const starts = coldStarts.passed + coldStarts.failed;
  const always = alwaysStanding(health);
  const { expectsVersionManifest } = useBrainTraits();
  const driftKnown = drift.hasManifest || drift.count > 0 || !expectsVersionManifest;
  const withoutManifest = expectsVersionManifest
    ? t('health.no-version-manifest')
    : t('health.drift-machine-hint');
  return (
    <section
      aria-label={t('health.vitals')}
      className="grid grid-cols-2 gap-2 md:gap-4 lg:grid-cols-4"
    >
      <Tile
        title={<Term name="Layer 0" />}
        tone={layer0.problem ? 'danger' : 'ok'}
        value={layer0.problem ? t('health.halted') : t('health.complete')}
      >
        {layer0.problem
          ? t('health.halted-summary')
          : t('health.constitution', { version: layer0.version ?? t('health.with-no-version') })}
      </Tile>
      <Tile
        title={t('health.always-loaded')}
        tone={always.tone}
        value={t('health.line-count', { alwaysLines: health.alwaysLines })}
      >
        {always.text}
      </Tile>
      <Tile
        title={<Term name="drift">{t('health.drift')}</Term>}
        tone={drift.count > 0 ? 'warn' : driftKnown ? 'ok' : 'neutral'}
        value={
          drift.count > 0
            ? t('health.version-count', { count: drift.count })
            : driftKnown
              ? t('health.no-drift')
              : t('health.unknown')
        }
      >
        {drift.hasManifest ? t('health.drift-hint') : withoutManifest}
      </Tile>
      <Tile
        title={<Term name="cold start">{t('health.cold-starts')}</Term>}
        tone={starts === 0 ? 'neutral' : coldStarts.lastPassed ? 'ok' : 'warn'}
        value={
          starts === 0
            ? t('health.none-yet')
            : formatPercent(Math.round((100 * coldStarts.passed) / starts))
        }
      >
        {starts === 0
          ? t('health.cold-starts-hint')
          : t('health.cold-starts-passed', {
              passed: coldStarts.passed,
              starts,
              lastFailed: coldStarts.lastPassed === false,
            })}
      </Tile>
    </section>
  );
}

interface TileProps {
  title: ReactNode;
  tone: Tone;
  value: string;
  children: ReactNode;
}

function Tile({ title, tone, value, children }: TileProps) {
  return (
    <Card className="px-3 py-3 md:px-4">
      <p className="text-xs text-muted">{title}</p>
      <p className={clsx('mt-1 text-xl font-semibold tracking-tight tabular-nums', toneText[tone])}>
        {value}
      </p>
      <p className="mt-0.5 text-xs wrap-anywhere text-muted">{children}</p>
    </Card>
  );
}
