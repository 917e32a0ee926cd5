import clsx from 'clsx';
import { blockedReason } from '@/components/claims/recorded';
import { AppLink } from '@/components/ui/app-link';
import { cardClass } from '@/components/ui/card';
import { dotted, formatCost } from '@/components/ui/figures';
import { RelativeTime } from '@/components/ui/relative-time';
import { sessionHref } from '@/lib/client/hrefs';
import { t } from '@/lib/client/words';
import type { LiveSession } from '@/lib/contract/views/live';
import { AgentLinks } from './agent-links';
import { ContextMeter } from './context-meter';
import { SessionBadges } from './session-badges';
import { SubagentList } from './subagent-list';
import { formatTokens, placeOf, totalOf, withinFolder } from './wording';

const SUBAGENTS_SHOWN = 3;
const AGENTS_SHOWN = 4;

export function SessionCard({ session }: { session: LiveSession }) {
  const { id, title, status, waitingFor, lastAction, lastMessage, agents, costUsd } = session;
  const blocked = blockedReason(session.recorded);
  const subagents = session.subagents
    .toSorted((a, b) => Number(a.working) - Number(b.working))
    .slice(-SUBAGENTS_SHOWN);
  return (
    <article
      aria-label={title}
      className={clsx(
        cardClass,
        'relative flex flex-col gap-3 p-4 transition-colors',
        status === 'waiting' ? 'border-warn/50 hover:border-warn' : 'hover:border-muted/50',
      )}
    >
      <div className="flex items-center gap-1.5">
        <SessionBadges session={session} />
        <RelativeTime time={session.lastAt} className="ml-auto truncate text-xs text-muted" />
      </div>
      <div>
        <h3 className="line-clamp-2 font-medium wrap-anywhere">
          <AppLink href={sessionHref(id)} className="after:absolute after:inset-0">
            {title}
          </AppLink>
        </h3>
        <p className="mt-0.5 truncate text-xs text-muted">
          {dotted(placeOf(session), session.branch, session.claim)}
        </p>
      </div>
      {lastMessage && (
        <p className="line-clamp-2 text-sm wrap-anywhere text-muted">{lastMessage}</p>
      )}
      {blocked && <p className="text-xs font-medium text-danger">{blocked}</p>}
      {(waitingFor || lastAction) && (
        <div
          className={clsx(
            'grid grid-cols-1 gap-1 rounded-md px-2.5 py-1.5 text-xs',
            waitingFor ? 'bg-warn/10' : 'bg-raised',
          )}
        >
          {waitingFor && (
            <p className="font-medium text-warn">{t('live.waiting-for', { waitingFor })}</p>
          )}
          {lastAction && (
            <p className="line-clamp-2 wrap-anywhere">
              <span className="sr-only">{t('live.last-action')} </span>
              <span className="mr-1 font-medium">{lastAction.tool}</span>{' '}
              <span className="font-mono text-muted">
                {withinFolder(lastAction.target, session.folder)}
              </span>
            </p>
          )}
        </div>
      )}
      {subagents.length > 0 && <SubagentList subagents={subagents} />}
      <div className="mt-auto grid grid-cols-1 gap-3">
        {agents.length > 0 && <AgentLinks agents={agents} most={AGENTS_SHOWN} />}
        <div className="flex items-end gap-4 border-t pt-3">
          <div className="relative min-w-0 flex-1">
            <ContextMeter {...session.context} />
          </div>
          <p className="self-start text-xs text-muted tabular-nums">
            <span className="font-medium text-ink">{formatTokens(totalOf(session.usage))}</span>{' '}
            {t('live.tokens')}
            {costUsd !== null && ` · ${formatCost(costUsd)}`}
          </p>
        </div>
      </div>
    </article>
  );
}
