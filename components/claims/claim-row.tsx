import clsx from 'clsx';
import { CornerDownRight, TriangleAlert } from 'lucide-react';
import { Badge } from '@/components/ui/badge';
import { dotted } from '@/components/ui/figures';
import { lazyPart } from '@/components/ui/lazy';
import { LockedBlock } from '@/components/ui/locked-block';
import { useQueryParam } from '@/lib/client/use-query-param';
import { t } from '@/lib/client/words';
import { ClaimBar } from './claim-bar';
import { ClaimStatus } from './claim-status';
import type { ClaimRow as Row, Span } from './timeline';

const ClaimDetails = lazyPart(() => import('./claim-details'));

const DEEPEST_INDENT = 4;

export const timelineColumns = 'grid gap-x-4 px-4 @2xl:grid-cols-2';

interface Props extends Row {
  axis: Span;
  now: number;
}

export function ClaimRow({ claim, depth, axis, now }: Props) {
  const [selected, select] = useQueryParam('claim');
  const expanded = claim.id === selected;
  const summary = dotted(claim.story && claim.id, claim.kind, claim.agent, claim.scope.join(', '));
  return (
    <li aria-label={claim.id} aria-level={depth + 1}>
      <button
        type="button"
        aria-expanded={expanded}
        onClick={() => select(expanded ? null : claim.id)}
        className={clsx(
          timelineColumns,
          'w-full grid-cols-1 text-left -outline-offset-2 hover:bg-raised/50',
          selected && claim.overlaps.includes(selected) && 'bg-danger/5',
        )}
      >
        <span
          className="flex min-w-0 gap-1.5 py-2"
          style={{ paddingLeft: `${Math.max(0, Math.min(depth, DEEPEST_INDENT) - 1)}rem` }}
        >
          {claim.parent && (
            <CornerDownRight
              role="img"
              aria-label={t('claims.child-of', { parent: claim.parent })}
              className="mt-0.5 size-3.5 shrink-0 text-muted"
            />
          )}
          <span className="grid min-w-0 flex-1 grid-cols-1 gap-0.5">
            <span className="flex items-center gap-1.5">
              <span
                title={claim.story ?? claim.id}
                className={clsx(
                  'mr-auto truncate text-xs font-medium',
                  !claim.story && 'font-mono',
                )}
              >
                {claim.story || claim.id}
              </span>
              {claim.overlaps.length > 0 && (
                <Badge tone="danger" icon={TriangleAlert}>
                  {t('claims.overlap')}
                </Badge>
              )}
              <ClaimStatus claim={claim} />
            </span>
            <span className="flex items-center gap-1.5 text-xs text-muted">
              <span className="truncate">{summary}</span>
              {claim.locked && <LockedBlock inline />}
            </span>
          </span>
        </span>
        <ClaimBar claim={claim} axis={axis} now={now} />
      </button>
      {expanded && <ClaimDetails claim={claim} />}
    </li>
  );
}
