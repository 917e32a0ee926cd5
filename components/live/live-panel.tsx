'use client';

import { Lock } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { useQueryParam } from '@/lib/client/use-query-param';
import { useView } from '@/lib/client/use-view';
import { SessionBoard } from './session-board';
import { SessionPage } from './session-page';

export function LivePanel() {
  const [session] = useQueryParam('session');
  const overview = useView('overview').data;
  if (overview?.liveSessions === false) {
    return (
      <Page title="Live Sessions">
        <EmptyState icon={Lock} title="Sessions are private">
          They show only to the person on whose machine they run, and never in a fork link.
        </EmptyState>
      </Page>
    );
  }
  return session ? <SessionPage key={session} id={session} /> : <SessionBoard />;
}
