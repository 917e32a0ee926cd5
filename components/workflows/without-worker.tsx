import { InSettings } from '@/components/ui/in-settings';
import { ConnectButton } from '@/components/shell/connect-button';
import { AppLink } from '@/components/ui/app-link';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';
import type { Ambient } from '@/lib/contract/views/workflows';
import { runHref } from './links';

export function GetAWorker() {
  const overview = useView('overview').data;
  return (
    <Notice tone="warn" action={overview && <ConnectButton overview={overview} />}>
      Nothing is set up to do the next step. Choose a worker in <InSettings />, or connect an agent.
    </Notice>
  );
}

export function WithoutWorker({ runs }: { runs: Ambient['withoutWorker'] }) {
  if (runs.length === 0) return null;
  return (
    <Section title="Waiting for a worker" count={runs.length} className="border-warn/40">
      <GetAWorker />
      <ul className="mt-3 grid gap-1.5 text-[0.8125rem]">
        {runs.map(({ id, workflow, since }) => (
          <li key={id} className="flex justify-between gap-2">
            <AppLink href={runHref(id)} className="truncate font-medium hover:underline">
              Run of {workflow}
            </AppLink>
            <RelativeTime time={since} className="text-xs text-muted" />
          </li>
        ))}
      </ul>
    </Section>
  );
}
