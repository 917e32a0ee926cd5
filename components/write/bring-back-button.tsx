import { ArchiveRestore } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/client/words';

export function BringBackButton({ onClick }: { onClick(): void }) {
  return (
    <Button variant="ghost" icon={ArchiveRestore} onClick={onClick}>
      {t('write.restore-draft')}
    </Button>
  );
}
