'use client';

import clsx from 'clsx';
import { useAlerts } from '@/components/notifications/use-alerts';
import { SignedOut } from '@/components/shell/signed-out';
import { useNow } from '@/lib/client/clock';
import { useConnection } from '@/lib/client/stores';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { claimRows, eventRows, healthRows, inboxRow, runRows, sessionRows } from './rows';
import { useWakeLock } from './use-wake-lock';
import { WallAlerts } from './wall-alerts';
import { WallGraph } from './wall-graph';
import { WallHeader } from './wall-header';
import { WallList } from './wall-list';

/** These lists shrink to one row before what needs a human loses any. */
const givesWay = 'shrink-100000 grow';

export function Wall() {
  const status = useConnection((state) => state.status);
  const signedOut = status === 'signed-out' || status === 'revoked';
  return <div data-wall>{signedOut ? <SignedOut reason={status} /> : <Dashboard />}</div>;
}

function Dashboard() {
  useWakeLock();
  // The wall's only clock.
  const now = useNow(60_000);
  const stale = useConnection((state) => state.status === 'stale');
  const overview = useView('overview').data;
  const activity = useView('activity').data;
  const state = useView('state');
  const ambient = useView('ambient', { limit: 200 });
  const alerts = useAlerts();
  const inbox = useView('inbox');
  const live = useView('live', overview?.liveSessions ? { status: 'working' } : null).data;

  const notifications = alerts.data?.notifications;
  const claims = state.data?.claims ?? [];
  const sessions = live?.sessions ?? [];
  const needs = inbox.data?.items.map(inboxRow);
  const failures = healthRows(notifications ?? []);
  const showsSessions = live?.following || live?.examples;
  const runs = ambient.data && runRows(ambient.data);
  const workflows = (className: string) => (
    <WallList
      title={t('wall.running-workflows')}
      rows={runs}
      error={ambient.error}
      empty={t('wall.no-runs')}
      now={now}
      className={className}
    />
  );

  return (
    <main className="flex h-dvh flex-col gap-3 overflow-hidden p-4 text-base">
      <WallHeader overview={overview} now={now} />
      <WallAlerts overview={overview} />
      <div
        className={clsx(
          'grid min-h-0 flex-1 gap-3 portrait:grid-cols-1 portrait:grid-rows-[fit-content(55%)_minmax(0,1fr)] landscape:grid-cols-[minmax(0,5fr)_minmax(0,6fr)] landscape:grid-rows-1',
          stale && 'grayscale',
        )}
      >
        <div className="flex min-h-0 flex-col gap-3">
          <WallList
            title={t('wall.needs-a-human')}
            rows={needs}
            error={inbox.error}
            size="large"
            empty={t('wall.nothing-awaits-you')}
            urgent={Boolean(needs?.length)}
            now={now}
            className="grow"
          />
          {showsSessions && (
            <WallList
              title={t('wall.sessions-at-work')}
              rows={sessionRows(sessions)}
              total={live.counts.working}
              empty={t('wall.no-sessions')}
              now={now}
              className="shrink-300 grow"
            />
          )}
          <WallList
            title={t('wall.active-claims')}
            rows={state.data && claimRows(claims)}
            total={state.data?.totals.active}
            error={state.error}
            empty={t('wall.no-claims')}
            now={now}
            className={givesWay}
          />
          {!showsSessions && workflows(givesWay)}
        </div>
        <div className="flex min-h-0 flex-col gap-3">
          <WallGraph activity={activity} />
          {/* Sessions take their place on the left, so workflows show here while there are any. */}
          {showsSessions && (!!runs?.length || ambient.error) && workflows('max-h-40')}
          {failures.length > 0 && (
            <WallList
              title={t('wall.health')}
              rows={failures}
              size="small"
              empty={t('wall.no-failures')}
              now={now}
              className="max-h-32"
            />
          )}
          <WallList
            feed
            title={t('wall.recent-events')}
            rows={
              notifications &&
              eventRows(notifications, state.data?.recent ?? [], activity?.signals ?? [])
            }
            error={alerts.error}
            size="small"
            empty={t('wall.no-events')}
            now={now}
          />
        </div>
      </div>
    </main>
  );
}
