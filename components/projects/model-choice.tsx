import { useState } from 'react';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/select';
import { TextField } from '@/components/ui/text-field';
import { t } from '@/lib/client/words';

/** Claude Code's aliases, each of which names its latest model of that size. */
const ALIASES = ['opus', 'sonnet', 'haiku'];
const OTHER = '*';

export function ModelChoice({ model, onChange }: { model: string; onChange(name: string): void }) {
  const [typing, setTyping] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-3 sm:auto-cols-fr sm:grid-flow-col">
      <Field label={t('give.model')}>
        <Select
          value={typing ? OTHER : model}
          onChange={({ target: { value } }) => {
            setTyping(value === OTHER);
            onChange(value === OTHER ? '' : value);
          }}
        >
          <option value="">{t('give.model-default')}</option>
          {ALIASES.map((alias) => (
            <option key={alias}>{alias}</option>
          ))}
          <option value={OTHER}>{t('give.model-other')}</option>
        </Select>
      </Field>
      {typing && (
        <TextField required label={t('give.model-name')} value={model} onChange={onChange} />
      )}
    </div>
  );
}
