import { ChevronLeft, Play, Trash2 } from 'lucide-react';
import { useSaidPlace } from '@/components/notes/use-said-place';
import { AppLink, ButtonLink } from '@/components/ui/app-link';
import { CommandLine } from '@/components/ui/command-line';
import { DialogButton } from '@/components/ui/dialog-button';
import { Notice } from '@/components/ui/notice';
import { stateTabs } from '@/components/ui/page-tabs';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { ForgetDialog } from '@/components/write/forget-dialog';
import { runHref } from '@/lib/client/hrefs';
import { useNavigate } from '@/lib/client/use-navigate';
import { usePagedView } from '@/lib/client/use-offset';
import { rich, t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';
import type { LiveSessionView } from '@/lib/contract/views/live';
import { AgentLinks } from './agent-links';
import { ContextChart } from './context-chart';
import { SessionBadges } from './session-badges';
import { SessionConversation } from './session-conversation';
import { SessionFacts, SessionRecord, SessionUsage } from './session-facts';
import { SessionFiles } from './session-files';
import { SubagentList } from './subagent-list';
import { placeOf, withinFolder } from './wording';

export default function SessionPage({ id }: { id: string }) {
  const { turn } = useSaidPlace();
  const view = usePagedView('live/{id}', { id, turn, limit: 200 });
  const run = view.data?.run;
  return (
    <div className="mx-auto flex w-full max-w-[100rem] flex-col gap-4 p-4 md:p-6">
      <AppLink
        href={
          run
            ? runHref(run)
            : view.data?.status === 'ended'
              ? stateTabs.past.href
              : stateTabs.now.href
        }
        className="-mb-2 -ml-1 flex h-6 items-center gap-0.5 self-start text-xs text-muted hover:text-ink"
      >
        <ChevronLeft aria-hidden className="size-3.5" />
        {run ? t('live.back-to-run') : t('live.all-sessions')}
      </AppLink>
      <ViewBoundary view={view} label={t('live.this-session')}>
        {(session) => (
          <>
            <Heading session={session} />
            {session.status === 'waiting' && <Waiting session={session} />}
            <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
              <div className="grid grid-cols-1 gap-4">
                <SessionConversation session={session} />
                <ContextChart session={session} />
              </div>
              <Aside session={session} />
            </div>
          </>
        )}
      </ViewBoundary>
    </div>
  );
}

function Heading({ session }: { session: LiveSessionView }) {
  const canForget = useCanWrite() && !session.example && !session.run;
  const navigate = useNavigate();
  const showPast = () => navigate(stateTabs.past.href);
  return (
    <header className="flex flex-wrap items-end justify-between gap-3">
      <div className="min-w-0">
        <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">{session.title}</h1>
        <p className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          <SessionBadges session={session} />
          <span>
            {placeOf(session) && `${placeOf(session)} · `}
            {rich('live.last-active', { time: <RelativeTime time={session.lastAt} /> })}
          </span>
        </p>
      </div>
      <div className="flex flex-wrap gap-2">
        {session.loads.length > 0 && (
          <ButtonLink href={`/?replay=${encodeURIComponent(session.id)}`} icon={Play}>
            {t('live.replay-on-graph')}
          </ButtonLink>
        )}
        {canForget && (
          <DialogButton
            icon={Trash2}
            dialog={(close) => (
              <ForgetDialog id={session.id} onClose={close} onForgotten={showPast} />
            )}
          >
            {t('live.forget')}
          </DialogButton>
        )}
      </div>
    </header>
  );
}

function Waiting({ session: { waitingFor, lastAction, folder } }: { session: LiveSessionView }) {
  return (
    <Notice
      tone="warn"
      title={waitingFor ? t('live.waiting-for', { waitingFor }) : t('live.waiting-for-you')}
    >
      {lastAction && (
        <p className="font-mono text-xs">
          {lastAction.tool} {withinFolder(lastAction.target, folder)}
        </p>
      )}
    </Notice>
  );
}

function Aside({ session }: { session: LiveSessionView }) {
  const { agents, subagents, reads, edits, folder, resume, example } = session;
  return (
    <div className="grid grid-cols-1 gap-4">
      <SessionFacts session={session} />
      <SessionRecord session={session} />
      <SessionUsage session={session} />
      <Section title={t('live.agents-loaded')} count={agents.length}>
        {agents.length > 0 ? (
          <AgentLinks agents={agents} />
        ) : (
          <p className="text-xs text-muted">{t('live.no-agents-loaded')}</p>
        )}
      </Section>
      {subagents.length > 0 && (
        <Section title={t('live.subagents')}>
          <SubagentList subagents={subagents} />
        </Section>
      )}
      {resume && (
        <Section title={t('live.resume-in-terminal')}>
          <CommandLine command={resume} label={t('live.copy-the-command')} />
          {example && <p className="mt-2 text-xs text-muted">{t('live.resume-refused-example')}</p>}
        </Section>
      )}
      <SessionFiles
        title={t('live.files-read')}
        files={reads}
        folder={folder}
        note={t('live.estimated-tokens')}
      />
      <SessionFiles title={t('live.files-edited')} files={edits} folder={folder} />
    </div>
  );
}
