import { Plus } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';

export function NewAgentButton() {
  const canWrite = useCanWrite();
  return (
    <Button icon={Plus} disabled={!canWrite} onClick={() => setQueryParams({ new: '1' })}>
      {t('graph.new-agent')}
    </Button>
  );
}
