import { mayRead } from '@/lib/access/policy';
import { viewerOf } from '@/lib/access/viewer';
import { uniqueBy } from '@/lib/base/lists';
import { maskText } from '@/lib/base/secrets/mask';
import { slug } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { ListedRun } from '@/lib/brain/plan';
import type { NewEvidence } from '@/lib/brain/proposals/proposal';
import { troubledRuns } from '@/lib/brain/runs/listed-runs';
import type { Setback } from '@/lib/brain/runs/run-kind';
import { joined, say } from '@/lib/contract/message';
import { parsePatternLog, PATTERN_LOG } from './pattern-log';

export type Trigger = 'pattern' | 'escalation' | 'error';

export interface Sighting {
  trigger: Trigger;
  /** The same for the same thing, and the id of its proposal: that is how none is made twice. */
  id: string;
  cause: string;
  count: number;
  evidence: NewEvidence;
  workflow?: string;
  stepId?: string;
  suggestion?: string;
}

export function idOf(trigger: string, sameness: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(sameness)) hash = Math.imul(hash ^ byte, 0x01000193);
  return `${trigger}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

type NamedRun = Pick<ListedRun, 'id' | 'workflow'>;

/** Causes that differ only in their numbers, such as a port or a duration, are one cause. */
function runSighting({ id: run, workflow }: NamedRun, setback: Setback): Sighting {
  const { trigger, cause, step, stepId } = setback;
  const sameness = `${trigger === 'error' ? workflow : ''} ${slug(cause).replace(/\d+/g, '0')}`;
  return {
    trigger,
    id: idOf(trigger, sameness),
    cause,
    count: 1,
    workflow,
    stepId,
    evidence: { text: cause, run, step },
  };
}

/** Each cause counts once in a run, so that retries do not make a pattern by themselves. */
function distinctSightings(listed: NamedRun, setbacks: Setback[]): Sighting[] {
  const found = setbacks.map((setback) => runSighting(listed, setback));
  return uniqueBy(found, (sighting) => sighting.id);
}

/** What went wrong in the runs that have finished, newest first. */
export function runSightingsOf(brain: Brain): Sighting[] {
  return troubledRuns(brain).flatMap((run) =>
    distinctSightings(run, JSON.parse(run.causes) as Setback[]),
  );
}

export const loggedSightingsOf = derive((brain): Sighting[] => {
  // The owner reads what is proposed, so a log that they may not read is left alone.
  const text = mayRead(brain, viewerOf(brain, { kind: 'owner' }), PATTERN_LOG)
    ? brain.file(PATTERN_LOG)?.text
    : '';
  return parsePatternLog(maskText(text ?? ''))
    .reverse()
    .map(({ date, pattern, count, context, action, line }) => ({
      trigger: 'pattern',
      id: idOf('pattern', slug(pattern)),
      cause: pattern,
      count,
      suggestion: slug(action) ? action : undefined,
      evidence: {
        text: joined([date, say('learning.times', { count }), context], ' · '),
        path: PATTERN_LOG,
        line,
      },
    }));
});
