import { Sparkles } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { loadCode } from '@/lib/client/when-reachable';
import type { SoulSummary } from '@/lib/contract/views/learning';

const SoulsDialog = dynamic(() =>
  loadCode(() => import('./souls-dialog')).then((module) => module.SoulsDialog),
);

export function SoulsButton({ souls }: { souls: SoulSummary[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" icon={Sparkles} className="h-8" onClick={() => setOpen(true)}>
        Souls <span className="text-muted tabular-nums">{souls.length}</span>
      </Button>
      {open && <SoulsDialog souls={souls} onClose={() => setOpen(false)} />}
    </>
  );
}
