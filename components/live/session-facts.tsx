import type { ReactNode } from 'react';
import { recordedFacts } from '@/components/claims/recorded';
import { AppLink } from '@/components/ui/app-link';
import { formatCost, formatCount } from '@/components/ui/figures';
import { Section } from '@/components/ui/section';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { ContextMeter } from './context-meter';
import { formatTokens, totalOf } from './wording';

/** A fact with no value is left out. */
function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="grid gap-1.5 text-xs tabular-nums">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name} className="flex justify-between gap-4">
              <dt className="shrink-0 text-muted">{name}</dt>
              <dd className="min-w-0 text-right wrap-anywhere">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

const link = (start: string, id: string | null) =>
  id && (
    <AppLink href={`${start}${encodeURIComponent(id)}`} className="text-accent hover:underline">
      {id}
    </AppLink>
  );

export function SessionFacts({ session }: { session: LiveSessionView }) {
  return (
    <Section title="Details">
      <Facts
        facts={{
          Manifest: link('/sessions?session=', session.type),
          Project: link('/live?project=', session.project),
          Claim: link('/state?claim=', session.claim),
          Folder: session.folder,
          Branch: session.branch,
          Model: session.model,
          Started: new Date(session.startedAt).toLocaleString([], {
            dateStyle: 'medium',
            timeStyle: 'short',
            hourCycle: 'h23',
          }),
        }}
      />
    </Section>
  );
}

export function SessionRecord({ session }: { session: LiveSessionView }) {
  const facts = recordedFacts(session.recorded);
  if (Object.keys(facts).length === 0) return null;
  return (
    <Section title="What the brain records">
      <Facts facts={facts} />
    </Section>
  );
}

export function SessionUsage({ session }: { session: LiveSessionView }) {
  const { usage, costUsd, bootTokens, subagents } = session;
  return (
    <Section
      title="Usage"
      actions={`${formatTokens(totalOf(usage))} tokens${subagents.length > 0 ? ', with subagents' : ''}`}
    >
      <div className="grid gap-4">
        <ContextMeter {...session.context} />
        <Facts
          facts={{
            'Context added by the boot': bootTokens !== null && formatCount(bootTokens),
            Input: formatCount(usage.input),
            Output: formatCount(usage.output),
            'Read from the cache': formatCount(usage.cacheRead),
            'Written to the cache': formatCount(usage.cacheWrite),
            Cost: costUsd === null ? 'Not reported' : formatCost(costUsd),
          }}
        />
      </div>
    </Section>
  );
}
