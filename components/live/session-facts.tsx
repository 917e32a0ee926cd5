import type { ReactNode } from 'react';
import { recordedFacts } from '@/components/claims/recorded';
import { TextLink } from '@/components/ui/app-link';
import { FactList } from '@/components/ui/fact-list';
import { formatCost, formatCount } from '@/components/ui/figures';
import { formatMoment } from '@/components/ui/format-day';
import { Section } from '@/components/ui/section';
import { claimHref, manifestHref, projectSessionsHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { ContextMeter } from './context-meter';
import { formatTokens, totalOf } from './wording';

function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return <FactList facts={facts} className="text-xs tabular-nums [&_dd]:text-right" />;
}

const link = (href: (id: string) => string, id: string | null) =>
  id && <TextLink href={href(id)}>{id}</TextLink>;

export function SessionFacts({ session }: { session: LiveSessionView }) {
  return (
    <Section title={t('live.details')}>
      <Facts
        facts={{
          [t('live.manifest')]: link(manifestHref, session.type),
          [t('live.project')]: link(projectSessionsHref, session.project),
          [t('live.claim')]: link(claimHref, session.claim),
          [t('live.folder')]: session.folder,
          [t('live.branch')]: session.branch,
          [t('live.model')]: session.model,
          [t('live.started')]: formatMoment(session.startedAt, 'h23'),
        }}
      />
    </Section>
  );
}

export function SessionRecord({ session }: { session: LiveSessionView }) {
  const facts = recordedFacts(session.recorded);
  if (Object.keys(facts).length === 0) return null;
  return (
    <Section title={t('live.brain-records-title')}>
      <Facts facts={facts} />
    </Section>
  );
}

export function SessionUsage({ session }: { session: LiveSessionView }) {
  const { usage, costUsd, bootTokens, subagents } = session;
  return (
    <Section
      title={t('live.usage')}
      actions={t('live.tokens-with-subagents', {
        tokens: formatTokens(totalOf(usage)),
        hasSubagents: subagents.length > 0,
      })}
    >
      <div className="grid gap-4">
        <ContextMeter {...session.context} />
        <Facts
          facts={{
            [t('live.boot-context')]: bootTokens !== null && formatCount(bootTokens),
            [t('live.input')]: formatCount(usage.input),
            [t('live.output')]: formatCount(usage.output),
            [t('live.cache-reads')]: formatCount(usage.cacheRead),
            [t('live.cache-writes')]: formatCount(usage.cacheWrite),
            [t('live.cost')]: costUsd === null ? t('live.not-reported') : formatCost(costUsd),
          }}
        />
      </div>
    </Section>
  );
}
