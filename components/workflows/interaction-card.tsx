import clsx from 'clsx';
import { Eye, Megaphone, MessageCircleQuestion, ShieldCheck } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { AppLink } from '@/components/ui/app-link';
import { Badge, LookBadge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import { loadCode } from '@/lib/client/when-reachable';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { AnswerForm } from './answer-form';
import { GivenList } from './given-list';
import { runHref } from './links';

import { Payload } from './payload';
import { useReveal } from './use-reveal';

const Review = lazy(() => loadCode(() => import('./review')));

const kinds = {
  authorization: { label: 'Authorization', icon: ShieldCheck },
  clarification: { label: 'Clarification', icon: MessageCircleQuestion },
  review: { label: 'Review', icon: Eye },
  intervention: { label: 'Intervention', icon: Megaphone },
};

export const interactionStatuses = {
  PENDING: { label: 'Pending', tone: 'neutral' },
  ACKNOWLEDGED: { label: 'Acknowledged', tone: 'info' },
  ESCALATED: { label: 'Escalated', tone: 'danger' },
  RESOLVED: { label: 'Resolved', tone: 'ok' },
  EXPIRED: { label: 'Expired', tone: 'neutral' },
} as const;

interface Props {
  interaction: InteractionView;
  selected: boolean;
}

export function InteractionCard({ interaction, selected }: Props) {
  const { title, text, tool, round, approvers, deadline, deliverable } = interaction;
  const kind = kinds[interaction.kind];
  const ref = useReveal(selected);
  return (
    <article
      ref={ref}
      aria-label={`${kind.label}: ${title}`}
      className={clsx('grid grid-cols-1 gap-3 p-4', selected && 'ring-1 ring-accent ring-inset')}
    >
      <header className="grid grid-cols-1 gap-1.5">
        <div className="flex flex-wrap items-center gap-2">
          <Badge tone="warn" icon={kind.icon}>
            {kind.label}
          </Badge>
          <h3 className="min-w-0 flex-1 font-medium wrap-anywhere max-sm:order-last max-sm:basis-full">
            {title}
          </h3>
          <span className="ml-auto flex gap-2">
            {round !== null && <Badge>Round {round}</Badge>}
            <LookBadge look={interactionStatuses[interaction.status]} />
          </span>
        </div>
        <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs wrap-anywhere text-muted">
          <AppLink href={runHref(interaction.run)} className="text-accent hover:underline">
            Run of {interaction.workflow}
          </AppLink>
          <span>
            Asked <RelativeTime time={interaction.openedAt} />
          </span>
          <span>
            {deadline ? 'Deadline ' : 'No deadline'}
            {deadline && <RelativeTime time={deadline} />}
          </span>
          {approvers.length > 0 && <span>Approvers: {approvers.join(', ')}</span>}
        </p>
      </header>
      {tool && <Payload label={`What ${tool} would do`} value={text} />}
      {!tool && text && (
        <p className="text-[0.8125rem] wrap-anywhere whitespace-pre-wrap">{text}</p>
      )}
      {interaction.given && <GivenList given={interaction.given} />}
      {deliverable !== undefined && (
        <Suspense fallback={<p className="text-xs text-muted">Loading the result…</p>}>
          <Review interaction={interaction} />
        </Suspense>
      )}
      {interaction.canAnswer ? (
        <AnswerForm interaction={interaction} />
      ) : (
        <p className="text-xs text-muted">You can follow this question, but not answer it.</p>
      )}
    </article>
  );
}
