import { GitCommitHorizontal, HardDrive } from 'lucide-react';
import { authorName } from '@/components/ui/author';
import { Badge } from '@/components/ui/badge';
import { RelativeTime } from '@/components/ui/relative-time';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { ChangeSummary } from '@/lib/contract/views/history';

export function ChangeRow({ change }: { change: ChangeSummary }) {
  const [selected, select] = useQueryParam('change');
  return (
    <li>
      <button
        type="button"
        aria-current={selected === change.id}
        onClick={() => select(change.id, { push: true })}
        className="grid w-full grid-cols-1 gap-0.5 px-4 py-2.5 text-left -outline-offset-2 hover:bg-raised/60 aria-[current=true]:bg-raised"
      >
        <span className="flex items-center gap-2 text-sm font-medium">
          <span className="truncate">{change.summary}</span>
          {change.source === 'commit' && (
            <Badge icon={GitCommitHorizontal}>{t('history.commit')}</Badge>
          )}
          {change.source === 'disk' && <Badge icon={HardDrive}>{t('history.on-disk')}</Badge>}
          {change.undoneBy && <Badge>{t('history.undone')}</Badge>}
        </span>
        <span className="flex gap-2 text-xs text-muted">
          <span className="mr-auto truncate font-mono">{change.paths.join(', ')}</span>
          <span className="shrink-0">
            {change.source !== 'disk' && `${authorName(change.by)} · `}
            <RelativeTime time={change.at} />
          </span>
        </span>
      </button>
    </li>
  );
}
