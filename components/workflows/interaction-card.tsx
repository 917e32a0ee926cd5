import clsx from 'clsx';
import { Eye, Megaphone, MessageCircleQuestion, ShieldCheck, TriangleAlert } from 'lucide-react';
import { TextLink } from '@/components/ui/app-link';
import { Badge, LookBadge } from '@/components/ui/badge';
import { lazyPart } from '@/components/ui/lazy';
import { PermissionDetail } from '@/components/ui/permission-detail';
import { RelativeTime } from '@/components/ui/relative-time';
import { useReveal } from '@/components/ui/use-reveal';
import { runHref } from '@/lib/client/hrefs';
import { rich, t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { AnswerForm } from './answer-form';
import { GivenList } from './given-list';

const Review = lazyPart(() => import('./review'));

const kinds = {
  authorization: { label: t('workflows.authorization'), icon: ShieldCheck },
  clarification: { label: t('workflows.clarification'), icon: MessageCircleQuestion },
  review: { label: t('workflows.kind-review'), icon: Eye },
  intervention: { label: t('workflows.intervention'), icon: Megaphone },
};

export const interactionStatuses = {
  PENDING: { label: t('workflows.pending'), tone: 'neutral' },
  ACKNOWLEDGED: { label: t('workflows.acknowledged'), tone: 'info' },
  ESCALATED: { label: t('workflows.question-escalated'), tone: 'danger' },
  RESOLVED: { label: t('workflows.resolved'), tone: 'ok' },
  EXPIRED: { label: t('workflows.expired'), tone: 'neutral' },
} as const;

interface Props {
  interaction: InteractionView;
  selected: boolean;
}

export function InteractionCard({ interaction, selected }: Props) {
  const { title, round, approvers, deadline } = interaction;
  const kind = kinds[interaction.kind];
  const ref = useReveal(selected);
  return (
    <article
      ref={ref}
      aria-label={t('workflows.labelled', { label: kind.label, title })}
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
            {interaction.partial && (
              <Badge tone="warn" icon={TriangleAlert}>
                {t('workflows.partly-done')}
              </Badge>
            )}
            {round !== null && <Badge>{t('workflows.round', { round })}</Badge>}
            <LookBadge look={interactionStatuses[interaction.status]} />
          </span>
        </div>
        <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs wrap-anywhere text-muted">
          <TextLink href={runHref(interaction.run)} className="font-medium">
            {interaction.runTitle}
          </TextLink>
          <span>
            {rich('workflows.asked', { time: <RelativeTime time={interaction.openedAt} /> })}
          </span>
          <span>
            {deadline
              ? rich('workflows.deadline', { time: <RelativeTime time={deadline} /> })
              : t('workflows.no-deadline')}
          </span>
          {approvers.length > 0 && (
            <span>{t('workflows.approvers', { approvers: approvers.join(', ') })}</span>
          )}
        </p>
      </header>
      <InteractionBody interaction={interaction} />
    </article>
  );
}

/** What is asked and the means to answer it, for wherever its heading already stands. */
export function InteractionBody({ interaction }: Pick<Props, 'interaction'>) {
  const { text, tool, deliverable, endsInLanding } = interaction;
  return (
    <>
      {tool && <PermissionDetail tool={tool} detail={text} notShown={interaction.notShown} />}
      {!tool && !endsInLanding && text && (
        <p className="text-sm wrap-anywhere whitespace-pre-wrap">{text}</p>
      )}
      {interaction.given && <GivenList given={interaction.given} />}
      {(deliverable !== undefined || endsInLanding) && (
        <Review
          fallback={<p className="text-xs text-muted">{t('workflows.loading-the-result')}</p>}
          interaction={interaction}
        />
      )}
      {interaction.canAnswer ? (
        !endsInLanding && <AnswerForm interaction={interaction} />
      ) : (
        <p className="text-xs text-muted">{t('workflows.question-read-only')}</p>
      )}
    </>
  );
}
