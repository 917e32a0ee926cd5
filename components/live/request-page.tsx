import { CircleCheck } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
import { EmptyState } from '@/components/ui/empty-state';
import { Page } from '@/components/ui/page';
import { ViewBoundary } from '@/components/ui/view-boundary';
import { useView } from '@/lib/client/use-view';
import { t } from '@/lib/client/words';
import { PermissionRequests } from './permission-requests';
import { RequestLinks } from './request-links';

/** Where a notification leads. It needs no transcript, so it works with following off. */
export default function RequestPage({ id }: { id: string }) {
  const view = useView('live', { limit: 0 });
  return (
    <Page
      title={t('live.request-title')}
      actions={<ButtonLink href="/state">{t('live.all-sessions')}</ButtonLink>}
    >
      <ViewBoundary view={view} label={t('live.the-sessions')}>
        {({ requests }) => {
          const asked = requests.filter((each) => each.id === id);
          return (
            <>
              <PermissionRequests requests={asked} />
              {asked.length === 0 && (
                <EmptyState icon={CircleCheck} title={t('live.request-gone')}>
                  {t('live.request-gone-hint')}
                </EmptyState>
              )}
              <RequestLinks requests={requests.filter((each) => each.id !== id)} />
            </>
          );
        }}
      </ViewBoundary>
    </Page>
  );
}
