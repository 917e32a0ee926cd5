import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function WorkerForm({ worker: { chosen, found, byFlag, payer } }: Pick<Setup, 'worker'>) {
  const { fields, edit, save, changed, disabled } = useSetting({ worker: chosen ?? '' });
  const check = useCheck({ what: 'worker' }, { label: t('settings.test-claude-code') });
  return (
    <SettingForm
      title={t('settings.worker')}
      about={t('settings.worker-hint')}
      on={chosen !== null}
      fixedBy={byFlag && t('settings.worker-flags')}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ worker: fields.worker ? 'claude-code' : null })}
    >
      <Field
        label={t('settings.worker-field')}
        hint={
          found
            ? t('settings.worker-payer', { payer: payer ?? 'unknown' })
            : t('settings.worker-not-found-hint')
        }
      >
        <Select
          value={fields.worker}
          disabled={byFlag}
          onChange={({ target }) => edit({ worker: target.value })}
        >
          <option value="">{t('settings.no-worker')}</option>
          <option value="claude-code" disabled={!found}>
            Claude Code
          </option>
          {chosen === 'command' && <option value="command">{t('settings.worker-command')}</option>}
        </Select>
      </Field>
    </SettingForm>
  );
}
