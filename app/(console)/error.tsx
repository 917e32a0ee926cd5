'use client';

import { CircleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/client/words';

export default function PanelError({ error }: { error: Error }) {
  return (
    <EmptyState
      icon={CircleAlert}
      title={t('page.panel-stopped-working')}
      className="h-full"
      action={<Button onClick={() => window.location.reload()}>{t('page.reload')}</Button>}
    >
      <p role="alert">{error.message}</p>
    </EmptyState>
  );
}
