import { InlineLink } from '@/components/ui/app-link';
import { DiagnosticsList } from '@/components/ui/diagnostics-list';
import { stateTabs } from '@/components/ui/page-tabs';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { StepsAtWork } from '@/components/workflows/steps-at-work';
import { useView } from '@/lib/client/use-view';
import { rich, t } from '@/lib/client/words';
import { ExamplesNotice } from './following';
import { IndexingProgress } from './indexing-progress';
import { OpenSessions } from './open-sessions';
import { useAll } from './outside-sessions';
import { RequestLinks } from './request-links';

/** Brain State only shows: a request is answered on its own page, or on its session's. */
export default function SessionsNow() {
  const view = useView(
    'live',
    { all: useAll(), status: 'waiting,working,idle' },
    { keepPrevious: true },
  );
  return (
    <ViewBoundary view={view} label={t('live.the-sessions')}>
      {(live) => (
        <>
          <DiagnosticsList diagnostics={live.diagnostics} />
          <RequestLinks requests={live.requests} />
          <StepsAtWork />
          {live.examples && <ExamplesNotice />}
          {live.progress && live.following && <IndexingProgress {...live.progress} />}
          {live.following || live.examples ? (
            <OpenSessions live={live} />
          ) : (
            <p className="text-sm text-muted">
              {rich('live.unfollowed-hint', { link: <InlineLink href={stateTabs.past.href} /> })}
            </p>
          )}
        </>
      )}
    </ViewBoundary>
  );
}
