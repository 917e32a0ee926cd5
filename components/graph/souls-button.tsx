import { Sparkles } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { t } from '@/lib/client/words';
import type { SoulSummary } from '@/lib/contract/views/learning';

const SoulsDialog = lazyDialog(() => import('./souls-dialog'));

export function SoulsButton({ souls }: { souls: SoulSummary[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={Sparkles} className="h-8" onClick={() => setOpen(true)}>
        {t('graph.souls')} <span className="text-muted tabular-nums">{souls.length}</span>
      </Button>
      {open && <SoulsDialog souls={souls} onClose={() => setOpen(false)} />}
    </>
  );
}
