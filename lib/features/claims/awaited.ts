import { MOST_NOTICES, pageLink, type OpenDecision } from '@/lib/access/notice';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { groupBy } from '@/lib/base/lists';
import type { Claim } from '@/lib/brain/claim';
import { activeClaimsOf } from '@/lib/brain/claims';
import { joined, say } from '@/lib/contract/message';
import { mayRelease } from './release';
import { waitSentence, waitsOf } from './waits';
import { abandonedClaims, holderView } from './waits-view';

function aboutClaim({ id, row }: Claim) {
  return { subject: id, project: row.project, link: pageLink('/state', 'claim', id) };
}

/** Its session is answered where it runs: by whoever serves the brain, or by who opened it. */
export function claimsAwaitingPerson({ brain, viewer }: Reader): OpenDecision[] {
  return activeClaimsOf(brain)
    .filter(({ status }) => status === 'waiting_human')
    .filter(({ row }) => seesSessions(viewer) || row.opened_by === viewer.id)
    .slice(0, MOST_NOTICES)
    .map((claim) => ({
      ...aboutClaim(claim),
      id: `claim:${claim.id}`,
      kind: 'claim',
      title: say('inbox.claim-waits', { claim: claim.row.story_angle ?? claim.id }),
      storedTitle: say('inbox.claim-waits', { claim: claim.id }),
      time: claim.openedAt,
      isBlocking: true,
    }));
}

export function claimsToRelease(reader: Reader): OpenDecision[] {
  if (!mayRelease(reader)) return [];
  const { brain } = reader;
  const heldUpBy = groupBy([...waitsOf(brain).values()].flat(), ({ holder }) => holder);
  return abandonedClaims(brain)
    .slice(0, MOST_NOTICES)
    .flatMap((id) => brain.claims().get(id) ?? [])
    .map((claim) => {
      const { id, story, standing, locks } = holderView(reader, claim.id);
      const waits = heldUpBy.get(id) ?? [];
      const count = waits.length;
      const details =
        count > 0
          ? waits.map((wait) => waitSentence(wait, standing))
          : locks.map((path) => say('claims.it-locks', { path }));
      return {
        ...aboutClaim(claim),
        id: `stale:${id}`,
        kind: 'stale_claim',
        title: say('inbox.claim-abandoned', { claim: story ?? id, standing, count }),
        storedTitle: say('inbox.claim-abandoned', { claim: id, standing, count }),
        detail: details.length > 0 ? joined(details) : undefined,
        time: claim.expiresAt,
        isBlocking: count > 0,
      };
    });
}
