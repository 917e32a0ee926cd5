import { Page } from '@/components/ui/page';
import { StateTabs } from '@/components/ui/page-tabs';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { ExamplesNotice, FollowSwitch, NotFollowing } from './following';
import { IndexingProgress } from './indexing-progress';
import { OutsideSessions, useAll } from './outside-sessions';
import { SessionHistory } from './session-history';

export default function PastTab() {
  const all = useAll();
  const view = useView('live', { all, limit: 1 }, { keepPrevious: true });
  return (
    <StateTabs current="past">
      <Page
        title={t('shell.past-sessions')}
        description={t('live.past-subtitle')}
        actions={<OutsideSessions elsewhere={view.data?.counts.elsewhere ?? 0} />}
      >
        <ViewBoundary view={view} label={t('live.the-sessions')}>
          {(live) => (
            <>
              <FollowSwitch />
              {live.examples && <ExamplesNotice />}
              {live.progress && live.following && <IndexingProgress {...live.progress} />}
              {live.following || live.examples ? (
                <SessionHistory all={all} choices={live.choices} />
              ) : (
                <NotFollowing />
              )}
            </>
          )}
        </ViewBoundary>
      </Page>
    </StateTabs>
  );
}
