import clsx from 'clsx';
import { CircleCheck } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { LookBadge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useReveal } from '@/components/ui/use-reveal';
import { useHoldOnShift } from '@/components/write/use-decision';
import { runHref } from '@/lib/client/hrefs';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { InteractionView } from '@/lib/contract/views/workflows';
import { useAnswerDraft } from './answer-draft';
import { InteractionCard, interactionStatuses } from './interaction-card';

export function Inbox({ interactions }: { interactions: InteractionView[] }) {
  const [selected] = useQueryParam('interaction');
  const open = interactions.filter((each) => each.open);
  const closed = interactions.filter((each) => !each.open);
  useHoldOnShift(open.map(({ id, token }) => `${id} ${token}`));
  return (
    <Section
      title={t('workflows.awaiting-a-human')}
      count={open.length}
      flush
      className={clsx(open.length > 0 && 'border-warn/40')}
    >
      <div className="divide-y">
        {selected && !interactions.some(({ id }) => id === selected) && (
          <div className="p-4">
            <Notice>{t('workflows.linked-question-closed')}</Notice>
          </div>
        )}
        {open.length === 0 && (
          <p className="flex items-center gap-2 px-4 py-3 text-sm text-muted">
            <CircleCheck aria-hidden className="size-4 text-ok" />
            {t('workflows.no-questions')}
          </p>
        )}
        {open.map((each) => (
          <InteractionCard key={each.id} interaction={each} selected={each.id === selected} />
        ))}
        {closed.length > 0 && (
          <details open={closed.some(({ id }) => id === selected)} className="px-4 py-2 text-xs">
            <summary className="cursor-pointer text-muted">
              {t('workflows.recently-closed', { count: closed.length })}
            </summary>
            {closed.map((each) => (
              <Closed key={each.id} interaction={each} selected={each.id === selected} />
            ))}
          </details>
        )}
      </div>
    </Section>
  );
}

function Closed({ interaction, selected }: { interaction: InteractionView; selected: boolean }) {
  const ref = useReveal(selected);
  const [draft] = useAnswerDraft(interaction);
  return (
    <article ref={ref} className="mt-2 flex flex-wrap items-center gap-x-2 gap-y-1">
      <LookBadge look={interactionStatuses[interaction.status]} />
      <AppLink
        href={runHref(interaction.run)}
        className={clsx('min-w-0 flex-1 truncate hover:underline', selected && 'text-accent')}
      >
        {t('workflows.labelled', { label: interaction.runTitle, title: interaction.title })}
      </AppLink>
      <RelativeTime time={interaction.openedAt} className="text-muted" />
      {draft.note && draft.token === interaction.token && (
        <p className="w-full wrap-anywhere text-muted">
          {t('workflows.your-unsent-note', { note: draft.note })}
        </p>
      )}
    </article>
  );
}
