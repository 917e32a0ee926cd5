import { useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/input';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';

interface Props {
  code: string;
  id?: string;
  about: string;
  onClose(): void;
}

export default function AcceptDialog({ code, id, about, onClose }: Props) {
  const form = useId();
  const [reason, setReason] = useState('');
  const { send, disabled } = useAction();
  const blocked = disabled || !reason.trim();

  async function accept() {
    if (!blocked && (await send({ type: 'health.accept', code, id, reason })).ok) onClose();
  }

  return (
    <Dialog
      size="sm"
      title={id ? t('health.accept-this-finding') : t('health.accept-group')}
      description={about}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>{t('health.cancel')}</Button>
          <Button variant="primary" type="submit" form={form} disabled={blocked}>
            {t('health.accept')}
          </Button>
        </>
      }
    >
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          void accept();
        }}
      >
        <InputField
          label={t('health.reason')}
          hint={id ? t('health.accept-one-hint') : t('health.accept-group-hint')}
          autoFocus
          maxLength={500}
          value={reason}
          onChange={setReason}
          placeholder={t('health.shipped-with-kernel')}
        />
      </form>
    </Dialog>
  );
}
