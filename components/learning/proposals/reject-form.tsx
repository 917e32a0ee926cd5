import { Button } from '@/components/ui/button';
import { Form } from '@/components/ui/form';
import { InputField } from '@/components/ui/input';
import { t } from '@/lib/client/words';

interface Props {
  reason: string;
  disabled: boolean;
  /** Undefined closes the form. */
  onChange(reason: string | undefined): void;
  onReject(): void;
}

export function RejectForm({ reason, disabled, onChange, onReject }: Props) {
  return (
    <Form
      onSubmit={onReject}
      onKeyDown={(event) => event.key === 'Escape' && onChange(undefined)}
      className="flex flex-wrap items-end gap-2"
    >
      <InputField
        label={t('learning.reason')}
        className="min-w-0 grow basis-64"
        autoFocus
        required
        maxLength={5000}
        placeholder={t('learning.reject-reason-field')}
        value={reason}
        onChange={onChange}
      />
      <Button type="submit" variant="danger" disabled={disabled || !reason.trim()}>
        {t('learning.reject')}
      </Button>
      <Button onClick={() => onChange(undefined)}>{t('ui.cancel')}</Button>
    </Form>
  );
}
