import { z } from 'zod';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Viewer } from '@/lib/access/viewer';
import { splitLines } from '@/lib/base/text/lines';
import type { Brain } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
import { deriveUnfiltered, unfiltered } from '@/lib/brain/unfiltered';
import { diagnosticSchema } from '@/lib/contract/common';
import type { Observation } from './observation';

const acceptedSchema = z.object({
  id: z.string(),
  severity: diagnosticSchema.shape.severity,
  size: z.number().optional(),
});

export const acceptanceLog = ledger(
  'accepted',
  z.union([
    z.object({ accept: z.array(acceptedSchema), reason: z.string(), at: z.string() }),
    z.object({ restore: z.array(z.string()) }),
  ]),
);

type Acceptance = z.infer<typeof acceptedSchema> & { reason: string; at: string };

const acceptancesOf = deriveUnfiltered((brain) => {
  const acceptances = new Map<string, Acceptance>();
  for (const line of acceptanceLog.linesOf(brain)) {
    if ('restore' in line) for (const id of line.restore) acceptances.delete(id);
    else
      for (const each of line.accept)
        acceptances.set(each.id, { ...each, reason: line.reason, at: line.at });
  }
  return acceptances;
});

/** The owner, or the person who serves a brain of their own. Only they read the reasons. */
export const decidesAcceptance = seesSessions;

export const mayAccept = (viewer: Viewer) =>
  decidesAcceptance(viewer) && !viewer.principal.readOnly;

/** FNV-1a, so that the ledger holds no line of a file. */
function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const character of text.normalize('NFC'))
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

const linesOf = perFile((file) => splitLines(file.text));

/** Neither the message nor the line's number: a translation or an edit above must not change it. */
function keyOf(brain: Brain, { code, path = '', line, subject }: Observation): string {
  const file = subject === undefined && line ? unfiltered(brain).file(path) : undefined;
  const text = file && line ? linesOf(file)[line - 1]?.trim().slice(0, 500) : undefined;
  return `${code}:${digest(`${path}\n${subject ?? text ?? ''}`)}`;
}

export const SEVERITIES = ['error', 'warning', 'info'];

function isWorse(now: Observation, then: Acceptance): boolean {
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(then.severity) ||
    (now.size ?? 0) > (then.size ?? 0)
  );
}

export type Judged = Observation & { id: string };

/** Gives each finding its id, and sets aside those that were accepted and have got no worse. */
export function sortByAcceptance(brain: Brain, observations: readonly Observation[]) {
  const acceptances = acceptancesOf(brain);
  const repeats = new Map<string, number>();
  const open: Judged[] = [];
  const accepted: Judged[] = [];
  for (const observation of observations) {
    const key = keyOf(brain, observation);
    // Counted by severity, so that a failure has the same id in a list of the failures alone.
    const counter = `${key} ${observation.severity}`;
    const earlier = repeats.get(counter) ?? 0;
    repeats.set(counter, earlier + 1);
    const id = earlier > 0 ? `${key}:${earlier}` : key;
    const acceptance = acceptances.get(id);
    const accept = acceptance && {
      reason: acceptance.reason,
      at: acceptance.at,
      worse: isWorse(observation, acceptance),
    };
    (accept && !accept.worse ? accepted : open).push({ ...observation, id, acceptance: accept });
  }
  return { open, accepted };
}
