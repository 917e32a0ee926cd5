import { Plus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { openNewForm } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';

export function NewAgentButton() {
  const canWrite = useCanWrite();
  return (
    <Button icon={Plus} disabled={!canWrite} onClick={openNewForm}>
      {t('graph.new-agent')}
    </Button>
  );
}
