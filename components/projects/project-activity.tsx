import type { ReactNode } from 'react';
import { ClaimStatus } from '@/components/claims/claim-status';
import { formatTokens, sessionLooks, totalOf } from '@/components/live/wording';
import { AppLink, InlineLink, TextLink } from '@/components/ui/app-link';
import { LookBadge } from '@/components/ui/badge';
import { ListSection } from '@/components/ui/list-section';
import { RelativeTime } from '@/components/ui/relative-time';
import { QuietLine } from '@/components/ui/section';
import { shownStatus, StatusBadge } from '@/components/workflows/status';
import { claimHref, projectSessionsHref, runHref, sessionHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import type { ProjectView } from '@/lib/contract/views/projects';
import { usageLine } from './wording';

const LATEST_SESSIONS = 5;

interface RowProps {
  href: string;
  title: string;
  detail?: string;
  time: string | null;
  badge: ReactNode;
}

function Row({ href, title, detail, time, badge }: RowProps) {
  return (
    <li>
      <AppLink
        href={href}
        className="flex items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-raised"
      >
        <span className="grid min-w-0 flex-1 grid-cols-1">
          <span className="truncate text-sm font-medium">{title}</span>
          <span className="flex gap-3 text-xs text-muted tabular-nums">
            <RelativeTime time={time} />
            {detail && <span className="truncate">{detail}</span>}
          </span>
        </span>
        {badge}
      </AppLink>
    </li>
  );
}

export function ProjectSessions({ project }: { project: string }) {
  const seesSessions = useView('overview').data?.liveSessions;
  const live = useView('live', seesSessions ? { project, limit: LATEST_SESSIONS } : null).data;
  if (!live) return null;
  const [used] = live.usageBy.project;
  return (
    <ListSection
      title={t('projects.sessions')}
      actions={used && <TextLink href={projectSessionsHref(project)}>{usageLine(used)}</TextLink>}
      empty={
        !used && (
          <QuietLine>
            {live.following || live.examples ? (
              t('projects.no-sessions', { project })
            ) : (
              <InlineLink href="/live?tab=past">{t('projects.follow-hint')}</InlineLink>
            )}
          </QuietLine>
        )
      }
    >
      {live.sessions.map(({ id, title, status, lastAt, usage }) => (
        <Row
          key={id}
          href={sessionHref(id)}
          title={title}
          detail={t('projects.tokens', { usage: formatTokens(totalOf(usage)) })}
          time={lastAt}
          badge={<LookBadge look={sessionLooks[status]} />}
        />
      ))}
    </ListSection>
  );
}

export function ProjectClaims({ claims }: Pick<ProjectView, 'claims'>) {
  return (
    <ListSection title={t('projects.claims')}>
      {claims.map((claim) => (
        <Row
          key={claim.id}
          href={claimHref(claim.id)}
          title={claim.story ?? claim.id}
          detail={claim.story ? claim.id : undefined}
          time={claim.openedAt}
          badge={<ClaimStatus claim={claim} />}
        />
      ))}
    </ListSection>
  );
}

export function ProjectRuns({ runs }: Pick<ProjectView, 'runs'>) {
  return (
    <ListSection title={t('projects.runs')} empty={t('projects.no-runs')}>
      {runs.map((run) => (
        <Row
          key={run.id}
          href={runHref(run.id)}
          title={run.title}
          time={run.startedAt}
          badge={<StatusBadge status={shownStatus(run)} />}
        />
      ))}
    </ListSection>
  );
}
