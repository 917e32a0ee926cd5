import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { lazyDialog } from '@/components/ui/lazy-dialog';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';
import { useCanWrite } from '@/lib/client/write';

const AcceptDialog = lazyDialog(() => import('./accept-dialog'));

interface Findings {
  code: string;
  /** Without it, the whole group. */
  id?: string;
}

export function AcceptButton(props: Findings & { about: string }) {
  const [asking, setAsking] = useState(false);
  const canWrite = useCanWrite();
  return (
    <>
      <Button size="sm" variant="ghost" disabled={!canWrite} onClick={() => setAsking(true)}>
        {props.id ? t('health.accept') : t('health.accept-group')}
      </Button>
      {asking && <AcceptDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

export function RestoreButton({ code, id }: Findings) {
  const { send, disabled } = useAction();
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={Undo2}
      disabled={disabled}
      onClick={() => send({ type: 'health.restore', code, id })}
    >
      {id ? t('health.take-back') : t('health.restore-group')}
    </Button>
  );
}
