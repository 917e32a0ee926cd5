import { ArchiveRestore } from 'lucide-react';
import { Button } from '@/components/ui/button';

export function BringBackButton({ onClick }: { onClick(): void }) {
  return (
    <Button variant="ghost" icon={ArchiveRestore} onClick={onClick}>
      Bring back the discarded draft
    </Button>
  );
}
