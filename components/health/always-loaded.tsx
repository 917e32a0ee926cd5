import clsx from 'clsx';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { formatCount } from '@/components/ui/figures';
import { LockedBlock } from '@/components/ui/locked-block';
import { Section } from '@/components/ui/section';
import { toneText, type Tone } from '@/components/ui/tone';
import { t } from '@/lib/client/words';
import type { Health } from '@/lib/contract/views/health';
import { AlwaysBySession } from './always-by-session';

const SHOWN = 5;

export function alwaysStanding(health: Health): { tone: Tone; text: string } {
  const { alwaysLines, always, groups, accepted } = health;
  const { target, limit } = always;
  const isIt = ({ code }: { code: string }) => code === 'always_loaded';
  if (accepted.some(isIt)) return { tone: 'neutral', text: t('health.accepted-at-size') };
  if (alwaysLines >= target && !groups.some(isIt))
    return { tone: 'neutral', text: t('health.nothing-to-do') };
  if (alwaysLines > limit) return { tone: 'danger', text: t('health.over-limit', { limit }) };
  return alwaysLines < target
    ? { tone: 'ok', text: t('health.target-met', { target }) }
    : { tone: 'warn', text: t('health.target-missed', { target }) };
}

export function AlwaysLoaded({ health }: { health: Health }) {
  const [showAll, setShowAll] = useState(false);
  const { target, limit, files } = health.always;
  const scale = Math.max(health.alwaysLines, limit * 1.15);
  const share = (lines: number) => `${(100 * lines) / scale}%`;
  return (
    <Section
      title={t('health.always-loaded')}
      actions={t('health.line-count', { alwaysLines: health.alwaysLines })}
    >
      <div aria-hidden className="relative h-2 rounded-full bg-raised">
        <div
          className={clsx('h-full rounded-full bg-current', toneText[alwaysStanding(health).tone])}
          style={{ width: share(health.alwaysLines) }}
        />
        {[target, limit].map((mark) => (
          <span
            key={mark}
            className="absolute -inset-y-1 w-px bg-ink"
            style={{ left: share(mark) }}
          />
        ))}
      </div>
      <p className="mt-2 text-xs text-muted">{t('health.always-marks-hint', { target, limit })}</p>
      <ul className="mt-3 grid grid-cols-1 gap-1.5 text-xs empty:hidden">
        {(showAll ? files : files.slice(0, SHOWN)).map(({ path, lines }) => (
          <li key={path} className="flex items-center justify-between gap-3">
            {path ? (
              <span className="font-mono wrap-anywhere">{path}</span>
            ) : (
              <LockedBlock inline />
            )}
            <span className="text-muted tabular-nums">{formatCount(lines)}</span>
          </li>
        ))}
      </ul>
      {files.length > SHOWN && (
        <Button
          size="sm"
          variant="ghost"
          className="mt-2 -mb-2 -ml-2"
          onClick={() => setShowAll(!showAll)}
        >
          {showAll ? t('health.show-the-largest') : t('health.show-all', { count: files.length })}
        </Button>
      )}
      <AlwaysBySession health={health} />
    </Section>
  );
}
