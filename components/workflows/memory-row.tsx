import clsx from 'clsx';
import { useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { LockedBlock } from '@/components/ui/locked-block';
import { Term } from '@/components/ui/term';
import type { Tone } from '@/components/ui/tone';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import type { MemoryType } from '@/lib/contract/packet';
import type { MemoryEntry, RunView } from '@/lib/contract/views/workflows';
import { Payload } from './payload';

const tones: Record<MemoryType, Tone> = {
  status: 'neutral',
  spawn: 'info',
  return: 'ok',
  error: 'danger',
  checkpoint: 'neutral',
  handoff: 'info',
  escalate: 'warn',
  blocked_on: 'warn',
  question: 'warn',
  decision: 'accent',
  intervention: 'accent',
  lease_expired: 'danger',
  stale_token: 'danger',
};

interface Props {
  run: RunView;
  entry: MemoryEntry;
  /** The marked SPAWN, if its packet held this entry. */
  keptFor: number | undefined;
  marking: boolean;
  onMark(): void;
}

export function MemoryRow({ run, entry, keptFor, marking, onMark }: Props) {
  const { seq, at, type, by, text, window, payload, payloadBytes } = entry;
  const [open, setOpen] = useState(false);
  const step = run.steps.find(({ index }) => index === entry.step);
  return (
    <li
      className={clsx(
        'grid grid-cols-1 gap-x-3 gap-y-1 px-4 py-2 text-xs md:grid-cols-[9.5rem_minmax(0,1fr)_auto]',
        keptFor !== undefined && 'shadow-[inset_2px_0_var(--color-accent)]',
      )}
    >
      <span className="flex h-5 items-center gap-2">
        <span className="min-w-8 font-mono text-muted">#{seq}</span>
        <Badge tone={tones[type]}>{type.toUpperCase()}</Badge>
      </span>
      <div className="grid grid-cols-1 gap-1">
        <p className="text-[0.8125rem] wrap-anywhere whitespace-pre-wrap">
          {entry.locked ? <LockedBlock inline /> : text}
          {keptFor !== undefined && (
            <Badge tone="accent" className="ml-2">
              Kept for #{keptFor}
            </Badge>
          )}
        </p>
        {window && (
          <p className="flex flex-wrap items-center gap-x-2 text-muted">
            <span>
              <Term name="window">Context window</Term>: {window.keptCount} kept, {window.condensed}{' '}
              condensed, {window.tokens.toLocaleString('en')} of{' '}
              {window.budget.toLocaleString('en')} tokens
            </span>
            {window.keptCount > 0 && (
              <Button size="sm" variant="ghost" aria-pressed={marking} onClick={onMark}>
                Mark what was kept
              </Button>
            )}
            {marking && (
              <span className="w-full font-mono">
                {window.keptCount > window.kept.length && `The newest ${window.kept.length}: `}
                {window.kept.map((kept) => `#${kept}`).join(' ')}
              </span>
            )}
          </p>
        )}
        {(payload !== undefined || payloadBytes !== undefined) && (
          <details onToggle={(event) => setOpen(event.currentTarget.open)}>
            <summary className="w-fit cursor-pointer text-muted open:mb-1 hover:text-ink">
              Payload{payloadBytes !== undefined && ` (${Math.ceil(payloadBytes / 1024)} KB)`}
            </summary>
            {open && <EntryPayload run={run.id} entry={entry} />}
          </details>
        )}
      </div>
      <span className="leading-5 text-muted tabular-nums">
        {[step && !step.locked && `step ${step.id}`, by].map((part) => part && `${part} · `)}
        <time dateTime={at} title={new Date(at).toLocaleString()}>
          {new Date(at).toLocaleTimeString()}
        </time>
      </span>
    </li>
  );
}

function EntryPayload({ run, entry: { seq, payload } }: { run: string; entry: MemoryEntry }) {
  const stored = useView('runs/{id}', payload === undefined ? { id: run, entry: seq } : null);
  const label = `Payload of entry ${seq}`;
  if (payload !== undefined) return <Payload label={label} value={payload} />;
  return (
    <ViewBoundary view={stored} label="this payload">
      {({ memory }) => (
        <Payload label={label} value={memory[0]?.payload ?? 'Its file is missing or unreadable.'} />
      )}
    </ViewBoundary>
  );
}
