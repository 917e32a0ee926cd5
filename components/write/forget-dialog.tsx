import { FormDialog } from '@/components/ui/form-dialog';
import { useAction } from '@/components/write/use-action';
import { t } from '@/lib/client/words';

interface Props {
  /** Without it, all sessions. */
  id?: string;
  onClose(): void;
  onForgotten?(): void;
}

export function ForgetDialog({ id, onClose, onForgotten = onClose }: Props) {
  const { send, disabled } = useAction();
  async function forget() {
    const result = await send({ type: 'live.forget', ...(id ? { id } : { all: true }) });
    if (result.ok) onForgotten();
  }
  return (
    <FormDialog
      title={id ? t('live.forget-title') : t('live.forget-all-title')}
      onClose={onClose}
      variant="danger"
      submitLabel={id ? t('live.forget') : t('live.forget-all')}
      cancelLabel={id ? t('live.keep-session') : t('live.keep-sessions')}
      disabled={disabled}
      onSubmit={forget}
    >
      <p>{id ? t('live.forget-hint') : t('live.forget-all-hint')}</p>
    </FormDialog>
  );
}
