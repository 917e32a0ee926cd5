import { Eye } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { setPreview } from '@/lib/client/preview';
import { t } from '@/lib/client/words';
import type { Overview } from '@/lib/contract/views/overview';

export function PreviewButton({ overview, onStart }: { overview: Overview; onStart?(): void }) {
  if (overview.view !== 'owner') return null;
  function start() {
    onStart?.();
    setPreview({ tier: overview.tier });
  }
  return (
    <Button size="sm" icon={Eye} className="flex" onClick={start}>
      {t('shell.view-as-fork')}
    </Button>
  );
}
