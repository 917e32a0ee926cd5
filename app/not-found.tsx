import { Compass } from 'lucide-react';
import { ButtonLink } from '@/components/ui/app-link';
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
        action={<ButtonLink href="/">{t('page.open-the-graph')}</ButtonLink>}
      >
        {t('page.not-found-hint')}
      </EmptyState>
    </main>
  );
}
