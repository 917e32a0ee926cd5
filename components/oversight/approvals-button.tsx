import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { t } from '@/lib/client/words';

const OversightDialog = lazyDialog(() => import('./oversight-dialog'));

export function ApprovalsButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={ShieldCheck} onClick={() => setOpen(true)}>
        {t('oversight.approvals')}
      </Button>
      {open && <OversightDialog onClose={() => setOpen(false)} />}
    </>
  );
}
