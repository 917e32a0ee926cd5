import { useState } from 'react';
import { ListSection } from '@/components/ui/list-section';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { MemoryEntry, RunView } from '@/lib/contract/views/workflows';
import { MemoryRow } from './memory-row';
import { StepSelect } from './step-select';

export function RunMemory({ run }: { run: RunView }) {
  const [step] = useQueryParam('step');
  const empty = run.by === null ? t('workflows.foreign-record') : t('workflows.memory-empty');
  const [spawn, setSpawn] = useState<MemoryEntry>();
  const kept = new Set(spawn?.window?.kept);
  return (
    <ListSection
      title={t('workflows.memory')}
      actions={
        <StepSelect
          aria-label={t('workflows.memory-step-filter')}
          className="w-48"
          value={step}
          onChange={(step) => setQueryParams({ step, offset: null })}
          steps={run.steps}
        />
      }
      page={run.page}
      empty={empty}
    >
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
    </ListSection>
  );
}
