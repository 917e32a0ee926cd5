import clsx from 'clsx';
import { RelativeTime } from '@/components/ui/relative-time';
import { useReveal } from '@/components/ui/use-reveal';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import type { ProposalSummary } from '@/lib/contract/views/learning';
import { isOpen, kinds, StatusBadge, TimeLeft } from './status';

export function ProposalRow({ proposal }: { proposal: ProposalSummary }) {
  const [current, select] = useQueryParam('proposal');
  const selected = current === proposal.id;
  const { pattern, status, file, by, decision, expiresAt } = proposal;
  const { icon: Icon, label } = kinds[proposal.kind];
  const row = useReveal<HTMLLIElement>(selected);
  return (
    <li ref={row}>
      <button
        type="button"
        aria-current={selected}
        onClick={() => select(proposal.id, { push: true })}
        className={clsx(
          'flex w-full gap-2.5 border-l-2 py-2.5 pr-4 pl-3.5 text-left -outline-offset-2 hover:bg-raised',
          selected ? 'border-l-accent bg-raised' : 'border-l-transparent',
        )}
      >
        <Icon role="img" aria-label={label} className="mt-0.5 size-4 shrink-0 text-muted" />
        <span className="grid min-w-0 flex-1 grid-cols-1 gap-1 text-xs text-muted">
          <span className="line-clamp-2 text-sm font-medium wrap-anywhere text-ink">{pattern}</span>
          <span className="flex items-center gap-2">
            {status !== 'pending' && <StatusBadge proposal={proposal} />}
            <span className="mr-auto truncate font-mono">{file ?? by ?? label}</span>
            {isOpen(status) ? (
              <TimeLeft expiresAt={expiresAt} />
            ) : (
              <RelativeTime time={decision?.at ?? expiresAt} className="whitespace-nowrap" />
            )}
          </span>
          {decision?.note && (
            <span className="truncate">{t('learning.quoted-note', { note: decision.note })}</span>
          )}
        </span>
      </button>
    </li>
  );
}
