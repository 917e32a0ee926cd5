import { useState } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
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
  const [reason, setReason] = useState('');
  const { send, disabled } = useAction();

  async function accept() {
    if ((await send({ type: 'health.accept', code, id, reason })).ok) onClose();
  }

  return (
    <FormDialog
      title={id ? t('health.accept-this-finding') : t('health.accept-group')}
      description={about}
      onClose={onClose}
      submitLabel={t('health.accept')}
      cancelLabel={t('ui.cancel')}
      disabled={disabled || !reason.trim()}
      onSubmit={accept}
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
    </FormDialog>
  );
}
