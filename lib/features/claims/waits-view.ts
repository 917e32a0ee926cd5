import type { View } from '@/lib/access/feature';
import { onPage, pageOf } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import { isoOrNull } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { hasEnded } from '@/lib/brain/claim';
import { isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import { ON_BRANCH } from '@/lib/brain/row';
import type { HolderView } from '@/lib/contract/views/waits';
import { mayRelease } from './release';
import { heldLocksOf, waitSentence, waitsOf } from './waits';

const MOST_WAITS = 200;
const MOST_LOCKS = 20;

const locksByHolderOf = derive((brain) => groupBy(heldLocksOf(brain), ({ holder }) => holder));

function standingOf(brain: Brain, id: string): HolderView['standing'] {
  const claim = brain.claims().get(id);
  if (!claim) return 'unknown';
  if (hasEnded(claim)) return 'ended';
  return isStale(brain, claim) ? 'stale' : 'active';
}

export function holderView(reader: Reader, id: string): HolderView {
  const { brain } = reader;
  const claim = brain.claims().get(id);
  const standing = standingOf(brain, id);
  const locks = locksByHolderOf(brain).get(id) ?? [];
  const isAbandoned = standing === 'stale' || (standing === 'ended' && locks.length > 0);
  return {
    id,
    story: claim?.row.story_angle ?? null,
    standing,
    expiresAt: isoOrNull(claim?.expiresAt),
    locks: locks.slice(0, MOST_LOCKS).map(({ target }) => target),
    canRelease: isAbandoned && mayRelease(reader) && !claim?.row[ON_BRANCH],
  };
}

/** The stale claims, and the ended ones that left a lock. Those that hold others up come first. */
export function abandonedClaims(brain: Brain): string[] {
  const holding = new Set([...waitsOf(brain).values()].flat().map(({ holder }) => holder));
  return (
    [
      ...unendedClaimsOf(brain).flatMap((claim) => (isStale(brain, claim) ? claim.id : [])),
      ...[...locksByHolderOf(brain).keys()].filter((id) => standingOf(brain, id) === 'ended'),
    ]
      // Another machine's claim is released there.
      .filter((id) => !brain.claims().get(id)?.row[ON_BRANCH])
      .sort((a, b) => Number(holding.has(b)) - Number(holding.has(a)))
  );
}

export const waitsView: View<'waits'> = (request) => {
  const { brain, query } = request;
  const waits = [...waitsOf(brain).values()].flat();
  const abandoned = abandonedClaims(brain);
  const page = pageOf(query, abandoned.length);
  const asked = query.get('holder');
  const isActive = (id: string) => Number(standingOf(brain, id) === 'active');
  return {
    waits: waits
      .sort((a, b) => isActive(a.holder) - isActive(b.holder))
      .slice(0, MOST_WAITS)
      .map((wait) => {
        const { claim, holder: id, cause, holds = null } = wait;
        const standing = standingOf(brain, id);
        const story = brain.claims().get(claim)?.row.story_angle ?? null;
        return {
          claim,
          story,
          holder: { id, standing },
          cause,
          holds,
          text: waitSentence(wait, standing),
        };
      }),
    abandoned: onPage(abandoned, page).map((id) => holderView(request, id)),
    page,
    asked: asked ? holderView(request, asked) : null,
  };
};
