import { hostOf } from '@/lib/access/kept-words';
import { seenBy } from '@/lib/access/seen-brain';
import type { Reader, Viewpoint } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { editTargetOf, type Session } from '@/lib/brain/manifests';
import { ABSENT } from '@/lib/brain/plan';
import { isMeasured, MEASURED, type NewProposal } from '@/lib/brain/proposals/proposal';
import { hasProposal, undecidedOf } from '@/lib/brain/proposals/proposal-kind';
import type { ManifestEdit } from '@/lib/contract/actions/editing';
import { joined, say, type Text } from '@/lib/contract/message';
import { unlessRefused } from '@/lib/contract/refusals';
import { compareReads, sessionsOfType, startedSinceEdit } from '@/lib/features/live/measured';
import { planEdit } from '@/lib/features/sessions/actions';
import { visibleSessions } from '@/lib/features/sessions/visibility';
import { proposedEdit } from './propose';
import { idOf } from './sightings';

/** Habits change, so only the latest sessions count. */
const RECENT_SESSIONS = 20;
const USUAL_SHARE = 0.8;

/** Its words hold counts and the names of the brain's own files, and nothing else of a transcript. */
interface Finding {
  id: string;
  edits: ManifestEdit[];
  pattern: Text;
  observed: Text;
  change: Text;
}

function findingsFor(reader: Reader, manifest: Session, least: number): Finding[] {
  const { id } = manifest;
  const recent = sessionsOfType(reader.brain, id).slice(0, Math.max(RECENT_SESSIONS, 2 * least));
  if (recent.length < least) return [];
  const needed = Math.max(least, recent.length * USUAL_SHARE);
  // A file that is read in order to be edited is the work, and not its context.
  const missing = compareReads(reader, manifest, recent)
    .files.filter(({ add, ofProject }) => add && !add.notInTier && !ofProject)
    .filter(({ readIn, editedIn }) => readIn - editedIn >= needed)
    .map(({ path, readIn, bootIn }): Finding => ({
      // In English: hashed into an id.
      id: idOf(MEASURED, `add ${id} ${path}`),
      edits: [{ op: 'add', layer: 'L1', path }],
      pattern: say('learning.pattern-unlisted-file', { id, path }),
      observed: say('learning.evidence-read', { readIn, count: recent.length, bootIn }),
      change: say('learning.suggest-add-entry', { path, id }),
    }));

  // Silence is weaker evidence than a read, and a session from before the entry says nothing of it.
  const { readers, files } = compareReads(reader, manifest, startedSinceEdit(manifest, recent));
  const unread = files
    .filter(({ remove }) => remove.length > 0 && readers >= 2 * least)
    .map(({ path, remove }): Finding => ({
      // In English: hashed into an id.
      id: idOf(MEASURED, `remove ${id} ${path}`),
      edits: remove.map((entry) => ({ op: 'remove', ...entry })),
      pattern: say('learning.pattern-unread-file', { id, path }),
      observed: say('learning.evidence-unread', { readers }),
      change: say('learning.suggest-remove-entry', { path, id }),
    }));
  return [...missing, ...unread];
}

/** The text that the same edits in the Builder would save. Undefined if they would be refused. */
function editedText(context: Viewpoint, manifest: Session, edits: ManifestEdit[]) {
  const revision = editTargetOf(manifest).file?.revision ?? ABSENT;
  const plan = unlessRefused(() => planEdit(context, { session: manifest.id, revision, edits }));
  return plan?.edits?.[0]?.text;
}

/**
 * Edits of manifests that at least `least` sessions speak for. A manifest has one at a time, since
 * approving one would make the others stale.
 */
export function manifestProposals(brain: Brain, least: number): Omit<NewProposal, 'by'>[] {
  const reader = seenBy(hostOf(brain));
  if (brain.live().progress) return [];
  return visibleSessions(brain, reader.viewer).flatMap((manifest) => {
    const file = editTargetOf(manifest).path;
    if (undecidedOf(brain).some(({ id, target }) => isMeasured(id) && target === file)) return [];
    for (const { id, edits, pattern, observed, change } of findingsFor(reader, manifest, least)) {
      const text = hasProposal(brain, id)
        ? undefined
        : editedText({ ...reader, brain }, manifest, edits);
      if (!text) continue;
      const proposes = { type: 'manifest', file, change, ...proposedEdit(brain, file, text) };
      const invented = brain.live().examples && say('learning.examples-hint');
      return [{ id, trigger: MEASURED, pattern, observed: joined([observed, invented]), proposes }];
    }
    return [];
  });
}
