import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { TextField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { ChainForm, LevelForm } from '@/lib/contract/oversight';
import { DurationField, ItemForm, ListField } from './fields';
import type { EditorProps } from './item-list';
import { actionLabels } from './wording';

const NEW_LEVEL: LevelForm = { from: null, approvers: ['owner'], seconds: 3600 };
const NEW_CHAIN: ChainForm = {
  id: null,
  levels: [NEW_LEVEL],
  exhausted: 'EXPIRE',
  acknowledgeResets: false,
};

export function ChainEditor({ item, onSubmit, onClose }: EditorProps<ChainForm>) {
  const [chain, setChain] = useState(item ?? NEW_CHAIN);
  // A level's fields hold what was typed, so they must stay with it when one above is removed.
  const [rows, setRows] = useState(chain.levels.map((level, key) => ({ key, level })));
  const edit = (change: Partial<ChainForm>) => setChain({ ...chain, ...change });
  const editLevel = (key: number, change: Partial<LevelForm>) =>
    setRows(
      rows.map((row) => (row.key === key ? { key, level: { ...row.level, ...change } } : row)),
    );
  return (
    <ItemForm
      label={t('oversight.escalation-chain')}
      onSubmit={() => onSubmit({ ...chain, levels: rows.map(({ level }) => level) })}
      onClose={onClose}
    >
      <TextField
        label={t('oversight.chain-name')}
        required
        value={chain.id ?? ''}
        onChange={(id) => edit({ id: id || null })}
      />
      <SelectField<'EXPIRE' | 'SUSPEND'>
        label={t('oversight.chain-end-field')}
        options={{ EXPIRE: actionLabels.EXPIRE, SUSPEND: actionLabels.SUSPEND }}
        value={chain.exhausted === 'SUSPEND' ? 'SUSPEND' : 'EXPIRE'}
        onChange={(exhausted) => edit({ exhausted })}
      />
      {rows.map(({ key, level }, index) => (
        <div
          key={key}
          role="group"
          aria-label={t('oversight.level', { index: index + 1 })}
          className="col-span-full grid items-end gap-3 sm:grid-cols-[1fr_1fr_auto]"
        >
          <ListField
            label={t('oversight.approvers-of-level', { index: index + 1 })}
            required
            value={level.approvers}
            onChange={(approvers) => editLevel(key, { approvers })}
          />
          <DurationField
            label={t('oversight.time-to-answer')}
            value={level.seconds}
            onChange={(seconds) => editLevel(key, { seconds })}
          />
          <Button
            icon={X}
            aria-label={t('oversight.remove-level', { index: index + 1 })}
            disabled={rows.length === 1}
            onClick={() => setRows(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div className="col-span-full flex flex-wrap items-center gap-3 text-xs">
        <Button
          size="sm"
          icon={Plus}
          onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, level: NEW_LEVEL }])}
        >
          {t('oversight.add-a-level')}
        </Button>
        <Checkbox
          checked={chain.acknowledgeResets}
          onChange={(acknowledgeResets) => edit({ acknowledgeResets })}
        >
          {t('oversight.acknowledge-restarts-timer')}
        </Checkbox>
      </div>
    </ItemForm>
  );
}
