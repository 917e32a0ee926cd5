import { useState } from 'react';
import { TextField } from '@/components/ui/text-field';
import type { LastAction, RuleForm } from '@/lib/contract/oversight';
import { ChoiceField, DurationField, ItemForm, ListField } from './fields';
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
  const named = [...chains, ...(item?.chain ? [item.chain] : [])];
  return (
    <ItemForm
      label="Approval rule"
      onSubmit={() => onSubmit({ ...rule, approvers: rule.chain ? [] : rule.approvers })}
      onClose={onClose}
    >
      <TextField
        label="Rule name"
        value={rule.id ?? ''}
        onChange={(id) => edit({ id: id || null })}
      />
      <ListField
        label="Steps that it covers"
        hint="Such as deploy, code:projets/shop* or release:2, with commas between."
        required
        value={rule.patterns}
        onChange={(patterns) => edit({ patterns })}
      />
      <ChoiceField
        label="What it does"
        options={kindLabels}
        value={rule.kind ?? 'authorization'}
        onChange={(kind) => edit({ kind })}
      />
      <TextField
        label="Priority"
        type="number"
        step="any"
        hint="Of the rules that cover a step, the lowest applies."
        defaultValue={rule.priority ?? ''}
        onChange={(text) => edit({ priority: text ? Number(text) : null })}
      />
      <ChoiceField<string>
        label="Who is asked"
        options={{
          '': 'The approvers named here',
          ...Object.fromEntries(named.map((id) => [id, `The chain ${id}`])),
        }}
        value={rule.chain ?? ''}
        onChange={(chain) => edit({ chain: chain || null })}
      />
      {!rule.chain && (
        <ListField
          label="Approvers"
          hint="owner, or the names of links."
          value={rule.approvers}
          onChange={(approvers) => edit({ approvers })}
        />
      )}
      <DurationField
        label="Time to answer"
        value={rule.seconds}
        onChange={(seconds) => edit({ seconds })}
      />
      <ChoiceField<LastAction | ''>
        label="With no answer"
        options={{
          '': rule.chain ? 'As the chain says' : 'Not set: fail the run',
          ...actionLabels,
        }}
        value={rule.onTimeout ?? ''}
        onChange={(action) => edit({ onTimeout: action || null })}
      />
    </ItemForm>
  );
}
