import { useState } from 'react';
import { TextField } from '@/components/ui/input';
import { SelectField } from '@/components/ui/select';
import { t } from '@/lib/client/words';
import type { WorkerProgram } from '@/lib/contract/worker';
import { WorkerFacts } from './worker-facts';

const OTHER = '*';

export interface ModelPick {
  worker?: string;
  model?: string;
}

interface Props {
  /** The usual one first. */
  workers: WorkerProgram[];
  picked: ModelPick;
  onPick(picked: ModelPick): void;
}

/** The worker, where several are on, and its model. */
export function ModelChoice({ workers, picked: { worker, model }, onPick }: Props) {
  const [typing, setTyping] = useState(false);
  const program = workers.find(({ name }) => name === worker) ?? workers[0];
  const pickModel = (name: string) => onPick({ worker, model: name.trim() || undefined });
  return (
    <div className="grid grid-cols-1 gap-1">
      <div className="grid grid-cols-1 gap-3 sm:auto-cols-fr sm:grid-flow-col">
        {workers.length > 1 && (
          <SelectField
            label={t('give.worker')}
            value={program?.name}
            onChange={(worker) => {
              setTyping(false);
              onPick({ worker });
            }}
            options={Object.fromEntries(workers.map(({ name, label }) => [name, label]))}
          />
        )}
        <SelectField
          label={t('give.model')}
          value={typing ? OTHER : (model ?? '')}
          onChange={(value) => {
            setTyping(value === OTHER);
            pickModel(value === OTHER ? '' : value);
          }}
          none={t('give.model-default')}
          options={[...(program?.models ?? []), OTHER]}
          labelOf={(name) => (name === OTHER ? t('give.model-other') : name)}
        />
        {typing && (
          <TextField
            required
            label={t('give.model-name')}
            value={model ?? ''}
            onChange={pickModel}
          />
        )}
      </div>
      {program && !(program.can.ask && program.can.reportCost) && <WorkerFacts {...program} />}
    </div>
  );
}
