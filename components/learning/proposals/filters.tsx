import { Search } from 'lucide-react';
import { Input } from '@/components/ui/input';
import { SegmentedControl } from '@/components/ui/segmented-control';
import { Select } from '@/components/ui/select';
import { setQueryParams } from '@/lib/client/location';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { Proposals, ProposalStatus } from '@/lib/contract/views/learning';
import { kinds, statuses } from './status';

const groups: Record<'open' | 'decided', ProposalStatus[]> = {
  open: ['pending', 'stale'],
  decided: ['approved', 'rejected', 'expired'],
};

export function useFilters() {
  const status = useQueryParam('status')[0] ?? 'open';
  const kind = useQueryParam('kind')[0] ?? '';
  const q = useQueryParam('q')[0] ?? '';
  return { status, kind, q };
}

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
      <Input
        type="search"
        icon={Search}
        aria-label={t('learning.search-proposals')}
        placeholder={t('learning.search')}
        value={q}
        onChange={(event) => filter({ q: event.target.value })}
      />
      <Select
        aria-label={t('learning.filter-by-status')}
        value={status}
        onChange={(event) => filter({ status: event.target.value })}
      >
        <option value={group}>{t('learning.any-status')}</option>
        {groups[group].map((one) => (
          <option key={one} value={one}>
            {statuses[one].label}
          </option>
        ))}
      </Select>
      <Select
        aria-label={t('learning.filter-by-kind')}
        value={kind}
        onChange={(event) => filter({ kind: event.target.value })}
      >
        <option value="">{t('learning.any-kind')}</option>
        {Object.entries(kinds).map(([one, { label }]) => (
          <option key={one} value={one}>
            {label}
          </option>
        ))}
      </Select>
    </div>
  );
}
