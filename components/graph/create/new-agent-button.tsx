import { Plus } from 'lucide-react';
import { WriteButton } from '@/components/write/write-button';
import { openNewForm } from '@/lib/client/location';
import { t } from '@/lib/client/words';

export function NewAgentButton() {
  return (
    <WriteButton icon={Plus} onClick={openNewForm}>
      {t('graph.new-agent')}
    </WriteButton>
  );
}
