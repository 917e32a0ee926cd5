import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import type { Setup } from '@/lib/contract/views/settings';
import { SettingForm } from './setting-form';
import { useCheck } from './use-check';
import { useSetting } from './use-setting';

export function WorkerForm({ worker: { chosen, found, byFlag } }: Pick<Setup, 'worker'>) {
  const { fields, edit, save, changed, disabled } = useSetting({ worker: chosen ?? '' });
  const check = useCheck({ what: 'worker' }, { label: 'Test Claude Code' });
  return (
    <SettingForm
      title="Worker"
      about="Does the steps of workflows. Without one, a run waits for an agent that you connect. Any other command is given with --executor."
      on={chosen !== null}
      fixedBy={byFlag && '--executor or COSMOS_EXECUTOR'}
      check={check}
      canSave={changed && !disabled}
      onSave={() => save({ worker: fields.worker ? 'claude-code' : null })}
    >
      <Field
        label="Who does the steps"
        hint={
          found
            ? 'Claude Code works with the login of whoever started Cosmos, and its use is billed there.'
            : 'Claude Code is not on the server’s PATH. Install it, then press Test.'
        }
      >
        <Select
          value={fields.worker}
          disabled={byFlag}
          onChange={({ target }) => edit({ worker: target.value })}
        >
          <option value="">No worker</option>
          <option value="claude-code" disabled={!found}>
            Claude Code
          </option>
          {chosen === 'command' && <option value="command">The command of --executor</option>}
        </Select>
      </Field>
    </SettingForm>
  );
}
