import { Plug } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Button } from '@/components/ui/button';
import { loadCode } from '@/lib/client/when-reachable';
import type { Overview } from '@/lib/contract/views/overview';

const ConnectDialog = lazy(() => loadCode(() => import('./connect-dialog')));

export function ConnectButton({ overview }: { overview: Overview }) {
  const [open, setOpen] = useState(false);
  if (overview.principal !== 'owner' || overview.readOnly) return null;
  return (
    <>
      <Button size="sm" icon={Plug} onClick={() => setOpen(true)}>
        Connect an agent
      </Button>
      <Suspense>{open && <ConnectDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
