import { Undo2 } from 'lucide-react';
import { DialogButton } from '@/components/ui/dialog-button';
import { lazyDialog } from '@/components/ui/lazy';
import { ActionButton } from '@/components/write/write-button';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';

const AcceptDialog = lazyDialog(() => import('./accept-dialog'));

interface Findings {
  code: string;
  /** Without it, the whole group. */
  id?: string;
}

export function AcceptButton(props: Findings & { about: string }) {
  const canWrite = useCanWrite();
  return (
    <DialogButton
      size="sm"
      variant="ghost"
      disabled={!canWrite}
      dialog={(close) => <AcceptDialog {...props} onClose={close} />}
    >
      {props.id ? t('health.accept') : t('health.accept-group')}
    </DialogButton>
  );
}

export function RestoreButton({ code, id }: Findings) {
  return (
    <ActionButton
      size="sm"
      variant="ghost"
      icon={Undo2}
      action={{ type: 'health.restore', code, id }}
    >
      {id ? t('health.take-back') : t('health.restore-group')}
    </ActionButton>
  );
}
