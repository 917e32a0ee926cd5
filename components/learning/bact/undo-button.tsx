import { Undo2 } from 'lucide-react';
import { ActionButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';

export function UndoButton({ change }: { change: string }) {
  return (
    <ActionButton size="sm" icon={Undo2} action={{ type: 'history.undo', change }}>
      {t('learning.undo')}
    </ActionButton>
  );
}
