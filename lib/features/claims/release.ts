import type { Planner } from '@/lib/access/feature';
import { claimKnownAs } from '@/lib/access/hidden-claims';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type Viewpoint, type WriteContext } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded, type Claim } from '@/lib/brain/claim';
import { isStale } from '@/lib/brain/claims';
import { lockFiles, locksOf } from '@/lib/brain/locks';
import { inform, type ClaimWrite, type FileEdit } from '@/lib/brain/plan';
import { layer0Of } from '@/lib/brain/public-facts';
import { recordOf } from '@/lib/brain/records';
import { ON_BRANCH } from '@/lib/brain/row';
import { say } from '@/lib/contract/message';
import { conflict, forbidden } from '@/lib/contract/refusals';
import type { Effect } from '@/lib/contract/write';
import { closedFile, rowUpdate } from './actions';
import { checkDatabaseAnswers, closingFields } from './store';
import { waitsOf } from './waits';

/** What CORTEX's own script writes when it closes a stale claim. */
const RESULT = 'stale-auto-closed';

/** A session that renews its claim during the review must keep it. */
const LIFETIME = ['expires_at', 'ttl_hours'];

export function mayRelease({ brain, viewer }: Viewpoint): boolean {
  return seesSessions(viewer) && !viewer.principal.readOnly && !layer0Of(brain).halt;
}

/** The person who serves a brain as a fork knows a hidden claim by its alias alone. */
function claimNamed(context: WriteContext, id: string): Claim {
  const claim = claimKnownAs(context, id);
  if (claim?.source !== 'file') checkDatabaseAnswers(context.brain);
  if (!claim) throw notFound('claim');
  const branch = claim.row[ON_BRANCH];
  if (branch) throw forbidden('claims.release-on-other-machine', { branch });
  return claim;
}

function fileEdits(brain: Brain, claim: Claim): FileEdit[] {
  const file = hasEnded(claim) ? undefined : brain.file(claim.path ?? '');

  return [
    ...(file ? [closedFile(brain, file, { result_status: RESULT })] : []),
    ...lockFiles(brain)
      .filter((lock) => recordOf(lock).row.holder === claim.id)
      .map(({ path }) => ({ path, text: null, privileged: true })),
  ];
}

function databaseWrite(brain: Brain, claim: Claim): ClaimWrite | undefined {
  const { id } = claim;
  const hasLocks = brain.database().locks.some(({ holder }) => holder === id);
  if (hasLocks) checkDatabaseAnswers(brain);
  const inDatabase = claim.source === 'database';
  if (!inDatabase && !hasLocks) return undefined;
  if (!inDatabase || hasEnded(claim)) {
    const write = inDatabase
      ? rowUpdate(brain, claim, {})
      : { id, opens: false, fields: {}, check() {} };
    return hasLocks ? { ...write, releases: true } : undefined;
  }
  const closing = closingFields(brain, claim, RESULT);
  return { ...rowUpdate(brain, claim, closing, LIFETIME), releases: true };
}

/** `brain` is the viewer's, so these name nothing that is hidden. */
function effectsOf(brain: Brain, id: string, ends: boolean): Effect[] {
  const unlocked = locksOf(brain)
    .locks.filter(({ holder }) => holder === id)
    .map(({ target }) => say('claims.effect-lock-removed', { target }));
  const freed = [...waitsOf(brain)]
    .filter(([, waits]) => waits.some(({ holder }) => holder === id))
    .map(([other, waits]) =>
      waits.length === 1
        ? say('claims.effect-unblocked', { other })
        : say('claims.effect-still-waiting', { other }),
    );
  return [...(ends ? [say('claims.claim-closed', { id })] : []), ...unlocked, ...freed].map(inform);
}

export const planReleaseClaim: Planner<'claim.release'> = (context, { id }) => {
  const { brain, viewer } = context;
  if (!seesSessions(viewer)) throw forbidden('claims.release-is-for-owner');
  const claim = claimNamed(context, id);
  const ends = !hasEnded(claim);
  if (ends && !isStale(brain, claim)) throw conflict('claims.release-not-stale', { id });
  const [edits, write] = [fileEdits(brain, claim), databaseWrite(brain, claim)];
  if (edits.length === 0 && !write) throw conflict('claims.release-already-ended', { id });
  return {
    summary: say('claims.released-the-claim', { id }),
    edits,
    claim: write,
    unlocks: claim.id,
    effects: effectsOf(seenBy(context).brain, id, ends),
    // The answer names the first file written, which would give a hidden claim's id away.
    result: id === claim.id ? undefined : { path: undefined, revision: undefined },
  };
};
