'use client';

import { CircleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function PanelError({ error }: { error: Error }) {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This panel stopped working"
      className="h-full"
      action={<Button onClick={() => window.location.reload()}>Reload</Button>}
    >
      <p role="alert">{error.message}</p>
    </EmptyState>
  );
}
