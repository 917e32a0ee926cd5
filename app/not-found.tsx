import { Compass } from 'lucide-react';
import { AppLink } from '@/components/ui/app-link';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/client/words';

export const metadata = { title: t('page.page-not-found') };

export default function NotFound() {
  return (
    <main className="grid h-dvh place-items-center">
      <h1 className="sr-only">{t('page.page-not-found')}</h1>
      <EmptyState
        icon={Compass}
        title={t('page.not-found-title')}
        action={
          <AppLink href="/" className={buttonClass()}>
            {t('page.open-the-graph')}
          </AppLink>
        }
      >
        {t('page.not-found-hint')}
      </EmptyState>
    </main>
  );
}
