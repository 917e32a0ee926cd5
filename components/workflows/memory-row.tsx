import clsx from 'clsx';

import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Details } from '@/components/ui/details';
import { LockedBlock } from '@/components/ui/locked-block';
import { Term } from '@/components/ui/term';
import type { Tone } from '@/components/ui/tone';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { locale, rich, t } from '@/lib/client/words';
import type { MemoryType } from '@/lib/contract/packet';
import type { MemoryEntry, RunView } from '@/lib/contract/views/workflows';
import { Payload } from './payload';

/** `plain` stands for a text in the protocol's words, which goes under Details. */
const looks: Record<MemoryType, { label: string; tone: Tone; plain?: string }> = {
  status: { label: t('workflows.status'), tone: 'neutral' },
  spawn: { label: t('workflows.entry-started'), tone: 'info', plain: t('workflows.step-taken') },
  return: { label: t('workflows.result'), tone: 'accent' },
  error: { label: t('workflows.error'), tone: 'danger' },
  checkpoint: { label: t('workflows.progress'), tone: 'neutral' },
  handoff: { label: t('workflows.handoff'), tone: 'info' },
  escalate: { label: t('workflows.escalation'), tone: 'warn' },
  blocked_on: { label: t('workflows.blocked'), tone: 'warn' },
  question: { label: t('workflows.question'), tone: 'warn' },
  decision: { label: t('workflows.decision'), tone: 'accent' },
  intervention: { label: t('workflows.guidance'), tone: 'accent' },
  lease_expired: {
    label: t('workflows.timed-out'),
    tone: 'danger',
    plain: t('workflows.worker-timeout'),
  },
  stale_token: {
    label: t('workflows.too-late'),
    tone: 'danger',
    plain: t('workflows.late-answer-ignored'),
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
        <p className="text-sm wrap-anywhere whitespace-pre-wrap">
          {entry.locked ? <LockedBlock inline /> : (plain ?? text)}
          {keptFor !== undefined && (
            <Badge tone="accent" className="ml-2">
              {t('workflows.kept-for', { keptFor })}
            </Badge>
          )}
        </p>
        {!entry.locked && (plain || hasPayload) && (
          <Details>
            <p className="font-mono text-muted">
              {plain
                ? t('workflows.labelled', { label: type.toUpperCase(), title: text })
                : type.toUpperCase()}
            </p>
            {window && (
              <p className="flex flex-wrap items-center gap-x-2 text-muted">
                <span>
                  {rich('workflows.context-window-summary', {
                    term: <Term name="window" />,
                    keptCount: window.keptCount,
                    condensed: window.condensed,
                    tokens: window.tokens,
                    budget: window.budget,
                  })}
                </span>
                {window.keptCount > 0 && (
                  <Button size="sm" variant="ghost" aria-pressed={marking} onClick={onMark}>
                    {t('workflows.highlight-kept')}
                  </Button>
                )}
                {marking && (
                  <span className="w-full font-mono">
                    {window.keptCount > window.kept.length &&
                      t('workflows.the-newest', { count: window.kept.length })}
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
        {[step && !step.locked && t('workflows.step', { id: step.id }), by].map(
          (part) => part && `${part} · `,
        )}
        <time dateTime={at} title={new Date(at).toLocaleString(locale)}>
          {new Date(at).toLocaleTimeString(locale)}
        </time>
      </span>
    </li>
  );
}

function EntryPayload({ run, entry: { seq, payload } }: { run: string; entry: MemoryEntry }) {
  const stored = useView('runs/{id}', payload === undefined ? { id: run, entry: seq } : null);
  const label = t('workflows.payload-of-entry', { seq });
  if (payload !== undefined) return <Payload label={label} value={payload} />;
  return (
    <ViewBoundary view={stored} label={t('workflows.this-payload')}>
      {({ memory }) => (
        <Payload
          label={label}
          value={memory[0]?.payload ?? t('workflows.workflow-file-unreadable')}
        />
      )}
    </ViewBoundary>
  );
}
