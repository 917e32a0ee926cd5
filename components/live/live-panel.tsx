'use client';

import { Lock } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { ButtonLink } from '@/components/ui/app-link';
import { EmptyState } from '@/components/ui/empty-state';
import { lazyPart } from '@/components/ui/lazy';
import { Page } from '@/components/ui/page';
import { onLocationChange, readQueryParam } from '@/lib/client/location';
import { useQueryParams } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';

const BrainState = lazyPart(() => import('./brain-state'));
const PastTab = lazyPart(() => import('./past-tab'));
const RequestPage = lazyPart(() => import('./request-page'));
const SessionPage = lazyPart(() => import('./session-page'));

const PAST_PARAMS = ['tab', 'project', 'type', 'day'];
const asksForPast = () => PAST_PARAMS.some(readQueryParam);

/** `/live` is behind the door of Brain State: a session, a request, the past, or what is open now. */
export function LivePanel() {
  const { session, request } = useQueryParams('session', 'request');
  // The exported page cannot know which it is.
  const past = useSyncExternalStore(onLocationChange, asksForPast, () => null);
  const overview = useView('overview').data;
  if (overview?.liveSessions === false) {
    return (
      <Page title={t('claims.brain-state')}>
        <EmptyState
          icon={Lock}
          title={t('live.sessions-are-private')}
          action={<ButtonLink href="/state">{t('live.see-claims')}</ButtonLink>}
        >
          {t('live.host-only-hint')}
        </EmptyState>
      </Page>
    );
  }
  if (session) return <SessionPage key={session} id={session} />;
  if (request) return <RequestPage id={request} />;
  if (past === null) return null;
  return past ? <PastTab /> : <BrainState />;
}
