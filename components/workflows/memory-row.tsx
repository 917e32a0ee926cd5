import clsx from 'clsx';

import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Details } from '@/components/ui/details';
import { LockedBlock } from '@/components/ui/locked-block';
import { Term } from '@/components/ui/term';
import type { Tone } from '@/components/ui/tone';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import type { MemoryType } from '@/lib/contract/packet';
import type { MemoryEntry, RunView } from '@/lib/contract/views/workflows';
import { Payload } from './payload';

/** `plain` stands for a text in the protocol's words, which goes under Details. */
const looks: Record<MemoryType, { label: string; tone: Tone; plain?: string }> = {
  status: { label: 'Status', tone: 'neutral' },
  spawn: { label: 'Started', tone: 'info', plain: 'A worker took the step.' },
  return: { label: 'Result', tone: 'ok' },
  error: { label: 'Error', tone: 'danger' },
  checkpoint: { label: 'Progress', tone: 'neutral' },
  handoff: { label: 'Handoff', tone: 'info' },
  escalate: { label: 'Escalation', tone: 'warn' },
  blocked_on: { label: 'Blocked', tone: 'warn' },
  question: { label: 'Question', tone: 'warn' },
  decision: { label: 'Decision', tone: 'accent' },
  intervention: { label: 'Guidance', tone: 'accent' },
  lease_expired: {
    label: 'Timed out',
    tone: 'danger',
    plain: 'The worker did not answer in time.',
  },
  stale_token: {
    label: 'Too late',
    tone: 'danger',
    plain: 'An answer came too late, and was ignored.',
  },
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
  const { label, tone, plain } = looks[type];
  const hasPayload = payload !== undefined || payloadBytes !== undefined;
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
        <Badge tone={tone}>{label}</Badge>
      </span>
      <div className="grid grid-cols-1 gap-1">
        <p className="text-[0.8125rem] wrap-anywhere whitespace-pre-wrap">
          {entry.locked ? <LockedBlock inline /> : (plain ?? text)}
          {keptFor !== undefined && (
            <Badge tone="accent" className="ml-2">
              Kept for #{keptFor}
            </Badge>
          )}
        </p>
        {!entry.locked && (plain || hasPayload) && (
          <Details>
            <p className="font-mono text-muted">
              {type.toUpperCase()}
              {plain && `: ${text}`}
            </p>
            {window && (
              <p className="flex flex-wrap items-center gap-x-2 text-muted">
                <span>
                  <Term name="window">Context window</Term>: {window.keptCount} kept,{' '}
                  {window.condensed} condensed, {window.tokens.toLocaleString('en')} of{' '}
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
            {hasPayload && <EntryPayload run={run.id} entry={entry} />}
          </Details>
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
