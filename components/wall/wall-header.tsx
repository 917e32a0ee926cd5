import clsx from 'clsx';
import { toneText, type Tone } from '@/components/ui/tone';
import { limitingTier } from '@/lib/client/limiting-tier';
import { useConnection } from '@/lib/client/stores';
import { locale, t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';

function connectionLook(status: string, overview?: Overview): [string, Tone] {
  if (status === 'stale') return [t('wall.offline'), 'warn'];
  if (status !== 'live') return [t('wall.connecting'), 'neutral'];
  return overview?.stock ? [t('wall.snapshot'), 'neutral'] : [t('wall.live'), 'ok'];
}

export function WallHeader({ overview, now }: { overview?: Overview; now: number }) {
  const status = useConnection((state) => state.status);
  const [label, tone] = connectionLook(status, overview);
  const facts = overview && [
    overview.example && t('wall.example'),
    overview.version && `CORTEX ${overview.version}`,
    limitingTier(overview) && t('wall.tier', { tier: overview.tier }),
    overview.view === 'owner' ? t('wall.owner-view') : t('wall.fork-view'),
  ];
  return (
    <header className="flex shrink-0 items-baseline gap-4 px-1">
      <h1 className="truncate text-2xl font-semibold tracking-tight">
        {overview?.name ?? 'Cosmos'}
      </h1>
      <p className="min-w-0 flex-1 truncate text-sm text-muted">
        {facts?.filter(Boolean).join(' · ')}
      </p>
      <p
        role="status"
        aria-label={t('wall.connection')}
        className={clsx('font-medium', toneText[tone])}
      >
        <span aria-hidden className="mr-2 inline-block size-2.5 rounded-full bg-current" />
        {label}
      </p>
      {/* The exported page must not hold the time of the build. */}
      {status !== 'connecting' && (
        <p className="text-2xl font-semibold whitespace-nowrap tabular-nums">
          {new Date(now).toLocaleTimeString(locale, { timeStyle: 'short' })}
        </p>
      )}
    </header>
  );
}
