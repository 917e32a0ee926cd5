import { useState } from 'react';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { MemoryEntry, RunView } from '@/lib/contract/views/workflows';
import { MemoryRow } from './memory-row';
import { StepSelect } from './step-select';

interface Props {
  run: RunView;
  step: string | null;
  onOffset(offset: number): void;
}

export function RunMemory({ run, step, onOffset }: Props) {
  const [spawn, setSpawn] = useState<MemoryEntry>();
  const kept = new Set(spawn?.window?.kept);
  return (
    <Section
      title={t('workflows.memory')}
      count={run.page.total}
      flush
      actions={
        <StepSelect
          aria-label={t('workflows.memory-step-filter')}
          className="w-48"
          value={step}
          onChange={(step) => setQueryParams({ step, offset: null })}
          steps={run.steps}
        />
      }
    >
      {run.page.total === 0 && (
        <p className="px-4 py-3 text-sm text-muted">
          {run.by === null ? t('workflows.foreign-record') : t('workflows.memory-empty')}
        </p>
      )}
      <ol className="divide-y">
        {run.memory.map((entry) => (
          <MemoryRow
            key={entry.seq}
            run={run}
            entry={entry}
            keptFor={kept.has(entry.seq) ? spawn?.seq : undefined}
            marking={spawn?.seq === entry.seq}
            onMark={() => setSpawn(spawn?.seq === entry.seq ? undefined : entry)}
          />
        ))}
      </ol>
      <Pager page={run.page} onOffset={onOffset} />
    </Section>
  );
}
