import clsx from 'clsx';
import { toneText, type Tone } from '@/components/ui/tone';
import { limitingTier } from '@/lib/client/limiting-tier';
import { useConnection } from '@/lib/client/stores';
import type { Overview } from '@/lib/contract/views/overview';

function connectionLook(status: string, overview?: Overview): [string, Tone] {
  if (status === 'stale') return ['Offline', 'warn'];
  if (status !== 'live') return ['Connecting', 'neutral'];
  return overview?.stock ? ['Snapshot', 'neutral'] : ['Live', 'ok'];
}

export function WallHeader({ overview, now }: { overview?: Overview; now: number }) {
  const status = useConnection((state) => state.status);
  const [label, tone] = connectionLook(status, overview);
  const facts = overview && [
    overview.example && 'Example',
    overview.version && `CORTEX ${overview.version}`,
    limitingTier(overview) && `${overview.tier} tier`,
    overview.view === 'owner' ? 'Owner view' : 'Fork view',
  ];
  return (
    <header className="flex shrink-0 items-baseline gap-4 px-1">
      <h1 className="truncate text-2xl font-semibold tracking-tight">
        {overview?.name ?? 'Cosmos'}
      </h1>
      <p className="min-w-0 flex-1 truncate text-sm text-muted">
        {facts?.filter(Boolean).join(' · ')}
      </p>
      <p role="status" aria-label="Connection" className={clsx('font-medium', toneText[tone])}>
        <span aria-hidden className="mr-2 inline-block size-2.5 rounded-full bg-current" />
        {label}
      </p>
      {/* The exported page must not hold the time of the build. */}
      {status !== 'connecting' && (
        <p className="text-2xl font-semibold whitespace-nowrap tabular-nums">
          {new Date(now).toLocaleTimeString([], { timeStyle: 'short' })}
        </p>
      )}
    </header>
  );
}
