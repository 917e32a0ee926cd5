import { SearchInput } from '@/components/ui/input';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Select } from '@/components/ui/select';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParams } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Proposals, ProposalStatus } from '@/lib/contract/views/learning';
import { kinds, statuses } from './status';

const groups: Record<'open' | 'decided', ProposalStatus[]> = {
  open: ['pending', 'stale'],
  decided: ['approved', 'rejected', 'expired'],
};

export function useFilters() {
  const { status = 'open', kind = '', q = '' } = useQueryParams('status', 'kind', 'q');
  return { status, kind, q };
}

const labelsOf = (looks: Record<string, { label: string }>, names = Object.keys(looks)) =>
  Object.fromEntries(names.map((name) => [name, looks[name]?.label ?? name]));

function filter(changes: Record<string, string>) {
  setQueryParams({ ...changes, offset: null, proposal: null });
}

export function Filters({ counts }: { counts?: Proposals['counts'] }) {
  const { status, kind, q } = useFilters();
  const group = ['decided', ...groups.decided].includes(status) ? 'decided' : 'open';
  const total = (of: ProposalStatus[]) =>
    counts ? ` ${of.reduce((sum, one) => sum + counts[one], 0)}` : '';
  return (
    <div className="grid grid-cols-2 gap-2 border-b p-3">
      <SegmentedControl
        label={t('learning.show')}
        value={group}
        onChange={(next) => filter({ status: next })}
        options={[
          { value: 'open', label: t('learning.inbox') + total(groups.open) },
          { value: 'decided', label: t('learning.decided') + total(groups.decided) },
        ]}
      />
      <SearchInput
        label={t('learning.search-proposals')}
        placeholder={t('learning.search')}
        value={q}
        onChange={(q) => filter({ q })}
      />
      <Select
        aria-label={t('learning.filter-by-status')}
        value={status}
        onChange={(status) => filter({ status })}
        options={{ [group]: t('learning.any-status'), ...labelsOf(statuses, groups[group]) }}
      />
      <Select
        aria-label={t('learning.filter-by-kind')}
        value={kind}
        onChange={(kind) => filter({ kind })}
        none={t('learning.any-kind')}
        options={labelsOf(kinds)}
      />
    </div>
  );
}
