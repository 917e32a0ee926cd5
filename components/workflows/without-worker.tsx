import { InSettings } from '@/components/ui/in-settings';
import { ConnectButton } from '@/components/shell/connect-button';
import { AppLink } from '@/components/ui/app-link';
import { Notice } from '@/components/ui/notice';
import { RelativeTime } from '@/components/ui/relative-time';
import { Section } from '@/components/ui/section';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { Ambient } from '@/lib/contract/views/workflows';
import { runHref } from './links';

export function GetAWorker() {
  const overview = useView('overview').data;
  return (
    <Notice tone="warn" action={overview && <ConnectButton overview={overview} />}>
      {rich('workflows.no-worker-hint', { inSettings: <InSettings /> })}
    </Notice>
  );
}

export function WithoutWorker({ runs }: { runs: Ambient['withoutWorker'] }) {
  if (runs.length === 0) return null;
  return (
    <Section
      title={t('workflows.waiting-for-worker')}
      count={runs.length}
      className="border-warn/40"
    >
      <GetAWorker />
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
