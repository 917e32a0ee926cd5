import { Badge } from '@/components/ui/badge';
import { Dialog } from '@/components/ui/dialog';
import { setQueryParams } from '@/lib/client/location';
import { t } from '@/lib/client/words';
import type { SoulSummary } from '@/lib/contract/views/learning';

export default function SoulsDialog({ souls, onClose }: { souls: SoulSummary[]; onClose(): void }) {
  function open(agent: string) {
    onClose();
    setQueryParams({ agent, tab: 'soul' });
  }
  return (
    <Dialog
      size="sm"
      title={t('graph.souls')}
      description={t('graph.souls-hint')}
      onClose={onClose}
    >
      <ul className="-mx-2 text-sm">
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
                {t('graph.entry-count', { entries })}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
