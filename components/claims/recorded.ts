import { plural } from '@/lib/base/text/lines';
import type { Recorded } from '@/lib/contract/views/claims';

/** Why a session is blocked, in a few words, if it is. */
export function blockedReason(recorded: Recorded | undefined): string | undefined {
  if (!recorded?.blocked) return undefined;
  const { said, failures } = recorded;

  if (said?.status !== 'blocked') return `Stopped after ${plural(failures, 'failure')} in a row`;
  return said.needs ? `Needs ${said.needs}` : 'It says that it is blocked';
}

/** What the brain holds on a session, as names and values. What it does not hold is left out. */
export function recordedFacts(recorded: Recorded | undefined): Record<string, string> {
  if (!recorded) return {};
  const { said, failures, tokens, contextPeakPercent: peak, commits, agents } = recorded;
  const facts = {
    Doing: said?.doing,
    Needs: said?.needs,
    'Holds up': said?.blocking.join(', '),
    Failures: failures > 0 && `${failures} in a row`,
    Loaded: agents.join(', '),
    Tokens: tokens?.toLocaleString('en'),
    Context: peak !== null && `${peak}% at its peak`,
    Commits: commits?.toString(),
  };
  return Object.fromEntries(
    Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}
