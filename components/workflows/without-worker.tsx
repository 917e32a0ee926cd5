import { ConnectButton } from '@/components/shell/connect-button';
import { AppLink } from '@/components/ui/app-link';
import { InSettings } from '@/components/ui/in-settings';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { runHref } from '@/lib/client/hrefs';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { Ambient } from '@/lib/contract/views/workflows';
import { AgentSwitches } from './agent-switches';

function TurnOn({ switches }: { switches: string[] }) {
  const board = useView('ambient').data;
  return (
    <div className="grid grid-cols-1 gap-3">
      <Notice tone="warn">{t('workflows.needs-switch-hint')}</Notice>
      {board && (
        <AgentSwitches
          title={t('workflows.switched-off-agents')}
          agents={board.agents.filter(({ id }) => switches.includes(id))}
          canSwitch={board.canSwitch}
        />
      )}
    </div>
  );
}

/** What a run with nobody to do its step needs: the switches of its built-in agents, or else a worker. */
export function GetAWorker({ switches }: { switches: string[] }) {
  const overview = useView('overview').data;
  if (switches.length > 0) return <TurnOn switches={switches} />;
  return (
    <Notice tone="warn" action={overview && <ConnectButton overview={overview} />}>
      {rich('workflows.no-worker-hint', { inSettings: <InSettings /> })}
    </Notice>
  );
}

type Runs = Ambient['withoutWorker'];

export function WithoutWorker({ runs }: { runs: Runs }) {
  return (
    <>
      <WaitingRuns runs={runs.filter(({ switches }) => switches.length > 0)} />
      <WaitingRuns runs={runs.filter(({ switches }) => switches.length === 0)} />
    </>
  );
}

function WaitingRuns({ runs }: { runs: Runs }) {
  if (runs.length === 0) return null;
  const switches = runs.flatMap((run) => run.switches);
  return (
    <Section
      title={
        switches.length > 0 ? t('workflows.waiting-for-switch') : t('workflows.waiting-for-worker')
      }
      count={runs.length}
      className="border-warn/40"
    >
      <GetAWorker switches={switches} />
      <ul className="mt-3 grid gap-1.5 text-sm">
        {runs.map(({ id, title, since }) => (
          <li key={id} className="flex justify-between gap-2">
            <AppLink href={runHref(id)} className="truncate font-medium hover:underline">
              {title}
            </AppLink>
            <RelativeTime time={since} className="text-xs text-muted" />
          </li>
        ))}
      </ul>
    </Section>
  );
}
