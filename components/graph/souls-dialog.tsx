import { Badge } from '@/components/ui/badge';
import { Dialog } from '@/components/ui/dialog';
import { formatCount } from '@/components/ui/figures';
import { setQueryParams } from '@/lib/client/location';
import type { SoulSummary } from '@/lib/contract/views/learning';

export default function SoulsDialog({ souls, onClose }: { souls: SoulSummary[]; onClose(): void }) {
  function open(agent: string) {
    onClose();
    setQueryParams({ agent, tab: 'soul' });
  }
  return (
    <Dialog
      size="sm"
      title="Souls"
      description="The agents that have values of their own, and a journal of what tested them."
      onClose={onClose}
    >
      <ul className="-mx-2 text-[0.8125rem]">
        {souls.map(({ agent, entries, outside }) => (
          <li key={agent}>
            <button
              type="button"
              className="flex w-full items-center gap-2 rounded-md px-2 py-2 hover:bg-raised"
              onClick={() => open(agent)}
            >
              <span className="truncate font-medium">{agent}</span>
              {outside && <Badge>BYAN</Badge>}
              <span className="ml-auto shrink-0 text-xs text-muted tabular-nums">
                {formatCount(entries)} {entries === 1 ? 'entry' : 'entries'}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
