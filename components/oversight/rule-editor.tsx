import { useState } from 'react';
import { bindFields } from '@/components/ui/bind-fields';
import { TextField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { RuleForm } from '@/lib/contract/oversight';
import { DurationField, ItemForm, ListField } from './fields';
import type { EditorProps } from './item-list';
import { actionLabels, kindLabels } from './wording';

const NEW_RULE: RuleForm = {
  id: null,
  patterns: [],
  kind: 'authorization',
  priority: null,
  approvers: ['owner'],
  chain: null,
  seconds: null,
  onTimeout: null,
};

export function RuleEditor({
  item,
  chains,
  onSubmit,
  onClose,
}: EditorProps<RuleForm> & { chains: string[] }) {
  const [rule, setRule] = useState(item ?? NEW_RULE);
  const edit = (change: Partial<RuleForm>) => setRule({ ...rule, ...change });
  const bind = bindFields(rule, edit);
  const named = [...chains, ...(item?.chain ? [item.chain] : [])];
  return (
    <ItemForm
      label={t('oversight.approval-rule')}
      onSubmit={() => onSubmit({ ...rule, approvers: rule.chain ? [] : rule.approvers })}
      onClose={onClose}
    >
      <TextField
        label={t('oversight.rule-name')}
        value={rule.id ?? ''}
        onChange={(id) => edit({ id: id || null })}
      />
      <ListField
        label={t('oversight.pattern-field')}
        hint={t('oversight.pattern-hint')}
        required
        {...bind('patterns')}
      />
      <SelectField
        label={t('oversight.what-it-does')}
        options={kindLabels}
        value={rule.kind ?? 'authorization'}
        onChange={(kind) => edit({ kind })}
      />
      <TextField
        label={t('oversight.priority')}
        type="number"
        step="any"
        hint={t('oversight.priority-hint')}
        defaultValue={rule.priority ?? ''}
        onChange={(text) => edit({ priority: text ? Number(text) : null })}
      />
      <SelectField
        label={t('oversight.who-is-asked')}
        none={t('oversight.approvers-named-here')}
        options={named}
        labelOf={(id) => t('oversight.the-chain', { id })}
        value={rule.chain}
        onChange={(chain) => edit({ chain: chain || null })}
      />
      {!rule.chain && (
        <ListField
          label={t('oversight.approvers')}
          hint={t('oversight.approvers-hint')}
          {...bind('approvers')}
        />
      )}
      <DurationField label={t('oversight.time-to-answer')} {...bind('seconds')} />
      <SelectField
        label={t('oversight.with-no-answer')}
        none={rule.chain ? t('oversight.timeout-from-chain') : t('oversight.timeout-default')}
        options={actionLabels}
        value={rule.onTimeout}
        onChange={(action) => edit({ onTimeout: action || null })}
      />
    </ItemForm>
  );
}
