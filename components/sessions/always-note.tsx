import { AppLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { countOf, formatCount } from '@/components/ui/figures';
import type { SessionView } from '@/lib/contract/views/sessions';

/** Why Health's count of lines and the meter's differ. */
export function AlwaysNote({ session: { always, total } }: { session: SessionView }) {
  const unlisted = always.lines - always.listed;
  if (unlisted <= 0) return null;
  return (
    <p className="px-1 text-xs text-muted">
      <AppLink href="/health" className="font-medium text-accent underline">
        Health
      </AppLink>{' '}
      counts {countOf(always.lines, 'line')} in files marked <Code>context_tier: always</Code>. The
      saved manifest loads {formatCount(always.listed)} of those and{' '}
      {formatCount(total.lines - always.listed)} from other files, which makes{' '}
      {formatCount(total.lines)}. It does not list the other {formatCount(unlisted)}, so the meter
      leaves them out.
    </p>
  );
}
