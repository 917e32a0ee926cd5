import clsx from 'clsx';
import { formatCount } from '@/components/ui/figures';
import type { LiveSession } from '@/lib/contract/views/live';
import { formatTokens } from './wording';

const NEARLY_FULL = 80;

export function ContextMeter({ tokens, window, reported }: LiveSession['context']) {
  const percent = Math.round((100 * tokens) / window);
  const full = percent >= NEARLY_FULL;
  const source = reported ? 'as Claude Code reports it' : 'assumed, as Claude Code reported none';
  return (
    <div
      title={`${formatCount(tokens)} tokens in a window of ${formatCount(window)} (${source})`}
      className="grid gap-1.5 text-xs text-muted tabular-nums"
    >
      <p className="flex justify-between gap-2">
        <span>
          Context{' '}
          <span className={clsx('font-medium', full ? 'text-warn' : 'text-ink')}>{percent}%</span>
          {full && ', nearly full'}
        </span>
        <span>
          {formatTokens(tokens)} of {!reported && '~'}
          {formatTokens(window)}
        </span>
      </p>
      <div
        role="meter"
        aria-label="Context used"
        aria-valuenow={percent}
        className="h-1 overflow-hidden rounded-full bg-line"
      >
        <div
          className={clsx('h-full', full ? 'bg-warn' : 'bg-accent')}
          style={{ width: `${percent}%` }}
        />
      </div>
    </div>
  );
}
