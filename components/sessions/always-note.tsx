import { InlineLink } from '@/components/ui/app-link';
import { Code } from '@/components/ui/code';
import { rich } from '@/lib/client/words';
import type { SessionView } from '@/lib/contract/views/sessions';

/** Why Health's count of lines and the meter's differ. */
export function AlwaysNote({ session: { always, total } }: { session: SessionView }) {
  const unlisted = always.lines - always.listed;
  if (unlisted <= 0) return null;
  return (
    <p className="px-1 text-xs text-muted">
      {rich('sessions.always-lines-hint', {
        link: <InlineLink href="/health" className="font-medium" />,
        lines: always.lines,
        code: <Code />,
        listed: always.listed,
        others: total.lines - always.listed,
        total: total.lines,
        unlisted,
      })}
    </p>
  );
}
