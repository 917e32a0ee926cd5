import { ShieldCheck } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Button } from '@/components/ui/button';
import { loadCode } from '@/lib/client/when-reachable';

const OversightDialog = lazy(() => loadCode(() => import('./oversight-dialog')));

export function ApprovalsButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={ShieldCheck} onClick={() => setOpen(true)}>
        Approvals
      </Button>
      <Suspense>{open && <OversightDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
