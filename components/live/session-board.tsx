import { Radio } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Checkbox } from '@/components/ui/checkbox';
import { Code } from '@/components/ui/code';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { StepsAtWork } from '@/components/workflows/steps-at-work';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import type { Live } from '@/lib/contract/views/live';
import { FollowSwitch } from './follow-switch';
import { ExamplesNotice, NotFollowing } from './following';
import { IndexingProgress } from './indexing-progress';
import { OpenSessions } from './open-sessions';
import { PermissionRequests } from './permission-requests';
import { SessionHistory } from './session-history';

const showAll = (all: boolean) => setQueryParams({ all: all ? '1' : null, offset: null });

export function SessionBoard() {
  const all = useQueryParam('all')[0] === '1' ? '1' : undefined;
  const view = useView('live', { all, status: 'waiting,working,idle' }, { keepPrevious: true });
  const elsewhere = view.data?.counts.elsewhere ?? 0;
  return (
    <Page
      title={t('live.live-sessions')}
      description={t('live.subtitle')}
      actions={
        <>
          {(elsewhere > 0 || all) && (
            <Checkbox
              checked={!!all}
              onChange={({ target }) => showAll(target.checked)}
              className="text-sm text-muted"
            >
              {t('live.include-outside-brain', { elsewhere })}
            </Checkbox>
          )}
        </>
      }
    >
      <ViewBoundary view={view} label={t('live.the-sessions')}>
        {(live) => (
          <>
            <DiagnosticsList diagnostics={live.diagnostics} />
            <PermissionRequests requests={live.requests} />
            <StepsAtWork />
            <FollowSwitch />
            {live.examples && <ExamplesNotice />}
            {live.progress && live.following && <IndexingProgress {...live.progress} />}
            <Sessions live={live} all={all} />
          </>
        )}
      </ViewBoundary>
    </Page>
  );
}

function Sessions({ live, all }: { live: Live; all?: string }) {
  const { elsewhere, ended } = live.counts;
  if (!live.following && !live.examples) return <NotFollowing />;
  if (live.page.total + ended > 0) {
    return (
      <>
        <OpenSessions live={live} />
        <SessionHistory all={all} choices={live.choices} />
      </>
    );
  }
  if (live.indexing) return null;
  return (
    <Card>
      <EmptyState
        icon={Radio}
        title={t('live.empty-title')}
        className="py-16"
        action={
          elsewhere > 0 && (
            <Button onClick={() => showAll(true)}>
              {t('live.show-outside-sessions', {
                elsewhere,
              })}
            </Button>
          )
        }
      >
        {rich('live.empty-hint', { code: <Code /> })}
      </EmptyState>
    </Card>
  );
}
