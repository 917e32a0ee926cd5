import { mayRead } from '@/lib/access/policy';
import { viewerOf } from '@/lib/access/viewer';
import { maskText } from '@/lib/base/secrets/mask';
import { plural } from '@/lib/base/text/lines';
import { slug } from '@/lib/base/text/spelling';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { ListedRun } from '@/lib/brain/plan';
import { foreignRecordsOf } from '@/lib/features/workflows/record';
import { runsOf } from '@/lib/features/workflows/runs';
import { parsePatternLog, PATTERN_LOG } from './pattern-log';
import type { Evidence } from './proposal';

export type Trigger = 'pattern' | 'escalation' | 'error';

export interface Sighting {
  trigger: Trigger;
  /** The same for the same thing, and the id of its proposal: that is how none is made twice. */
  id: string;
  cause: string;
  count: number;
  evidence: Evidence;
  workflow?: string;
  stepId?: string;
  suggestion?: string;
}

function idOf(trigger: Trigger, sameness: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(sameness)) hash = Math.imul(hash ^ byte, 0x01000193);
  return `${trigger}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** Causes that differ only in their numbers, such as a port or a duration, are one cause. */
function runSighting(
  { id: run, workflow }: ListedRun,
  trigger: Trigger,
  cause: string,
  step?: number,
  stepId?: string,
): Sighting {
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

const sightingsByRun = new WeakMap<object, Sighting[]>();

/** Each cause counts once in a run, so that retries do not make a pattern by themselves. */
export function sightingsIn(brain: Brain, listed: ListedRun): Sighting[] {
  const source = runsOf(brain).byId.get(listed.id) ?? foreignRecordsOf(brain).get(listed.id);
  if (!source) return [];
  const known = sightingsByRun.get(source);
  if (known) return known;
  const found =
    'errors' in source
      ? [
          ...source.errors.map((cause) => runSighting(listed, 'error', cause)),
          ...source.escalations.map((cause) => runSighting(listed, 'escalation', cause)),
        ]
      : source.events.flatMap(({ type, text, step, result }) => {
          const stepId = source.steps[step ?? -1]?.step.id;
          if (result && result.status !== 'ok')
            return runSighting(listed, 'error', text, step, stepId);
          return type === 'escalate' || type === 'blocked_on'
            ? runSighting(listed, 'escalation', text, step, stepId)
            : [];
        });
  const distinct = [...new Map(found.map((sighting) => [sighting.id, sighting])).values()];
  sightingsByRun.set(source, distinct);
  return distinct;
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
        text: [date, plural(count, 'time'), context].filter(Boolean).join(' · '),
        path: PATTERN_LOG,
        line,
      },
    }));
});
