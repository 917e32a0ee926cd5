import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/figures';
import { Term } from '@/components/ui/term';
import { toneText, type Tone } from '@/components/ui/tone';
import { useBrainTraits } from '@/lib/client/use-brain-traits';
import type { Health } from '@/lib/contract/views/health';
import { alwaysStanding } from './always-loaded';

export function Vitals({ health }: { health: Health }) {
  const { layer0, drift, coldStarts } = health;
  const starts = coldStarts.passed + coldStarts.failed;
  const always = alwaysStanding(health);
  const { expectsVersionManifest } = useBrainTraits();
  const driftKnown = drift.hasManifest || drift.count > 0 || !expectsVersionManifest;
  const withoutManifest = expectsVersionManifest
    ? 'No manifest.yml to compare'
    : 'This machine against the kernel';
  return (
    <section aria-label="Vitals" className="grid grid-cols-2 gap-2 md:gap-4 lg:grid-cols-4">
      <Tile
        title={<Term name="Layer 0" />}
        tone={layer0.problem ? 'danger' : 'ok'}
        value={layer0.problem ? 'Halted' : 'Complete'}
      >
        {layer0.problem
          ? 'Nothing boots, writes or runs'
          : `Constitution ${layer0.version ?? 'with no version'}`}
      </Tile>
      <Tile title="Always loaded" tone={always.tone} value={countOf(health.alwaysLines, 'line')}>
        {always.text}
      </Tile>
      <Tile
        title={<Term name="drift">Drift</Term>}
        tone={drift.count > 0 ? 'warn' : driftKnown ? 'ok' : 'neutral'}
        value={drift.count > 0 ? countOf(drift.count, 'version') : driftKnown ? 'None' : 'Unknown'}
      >
        {drift.hasManifest ? 'Against manifest.yml and the kernel' : withoutManifest}
      </Tile>
      <Tile
        title={<Term name="cold start">Cold starts</Term>}
        tone={starts === 0 ? 'neutral' : coldStarts.lastPassed ? 'ok' : 'warn'}
        value={starts === 0 ? 'None yet' : `${Math.round((100 * coldStarts.passed) / starts)}%`}
      >
        {starts === 0
          ? 'Recorded when a claim closes'
          : `${formatCount(coldStarts.passed)} of ${formatCount(starts)} passed${coldStarts.lastPassed === false ? '; the last failed' : ''}`}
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
