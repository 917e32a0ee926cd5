import { aliasOfClaim } from '@/lib/access/hidden-claims';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { isoOrNull, parseTime } from '@/lib/base/time';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { hasEnded, newestFirst, type Claim } from '@/lib/brain/claim';
import type { ListedClaim } from '@/lib/brain/claim-join';
import { overlapsOf } from '@/lib/brain/claim-overlaps';
import { activeClaimsOf, claimsOf, isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { nowFile } from '@/lib/brain/now';
import { focusFile } from '@/lib/brain/public-facts';
import { CORE } from '@/lib/brain/roster';
import { unfiltered } from '@/lib/brain/unfiltered';
import type { Translatable } from '@/lib/contract/message';
import type { ClaimView, State } from '@/lib/contract/views/claims';
import { stateDiagnostics } from './diagnostics';
import { liveStatesOf } from './live-states';
import { recordedFor } from './recorded';
import { blockersOf } from './waits';

const MAX_LISTED = 200;

const RECENT_CLAIMS = 20;

/** What a person can act on comes first, so that no number of old claims pushes it off the page. */
const orderedClaimsOf = derive((brain): ListedClaim[] => [
  ...new Set([
    ...activeClaimsOf(brain).filter(({ status }) => status === 'waiting_human'),
    ...activeClaimsOf(brain),
    ...unendedClaimsOf(brain),
  ]),
  ...claimsOf(brain).listed.filter(hasEnded).sort(newestFirst),
]);

function parentOf({ row }: Claim): string | undefined {
  return row.parent_sess || row.parent_satellite || undefined;
}

/** When a claim ended, or else opened. One that its status alone closed ended when its file was saved. */
export function changeTimesIn(brain: Brain): (claim: ListedClaim) => number | undefined {
  const whole = unfiltered(brain);
  const claims = claimsOf(whole);
  return (claim) =>
    hasEnded(claim)
      ? (claim.closedAt ?? claims.savedAt(claim.id, whole) ?? claim.openedAt)
      : claim.openedAt;
}

const recentClaimsOf = derive((brain) => {
  const changedAt = changeTimesIn(brain);
  const claims = claimsOf(brain);
  return claims.listed
    .map((claim) => ({ id: claim.id, at: changedAt(claim) }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, RECENT_CLAIMS)
    .flatMap(({ id, at }) => {
      const claim = claims.get(id);
      return claim ? { claim, at } : [];
    });
});

/** A hidden claim's scope does not show, but that it overlaps another does. */
function seenOverlaps(reader: Reader): Map<string, string[]> {
  const shown = (id: string) => aliasOfClaim(reader, id) ?? id;
  return new Map(
    [...overlapsOf(unfiltered(reader.brain))].map(([id, others]) => [
      shown(id),
      [...others].map(shown),
    ]),
  );
}

function claimView(brain: Brain, claim: Claim, overlaps: string[] = []): ClaimView {
  const { row } = claim;
  const stale = isStale(brain, claim);
  return {
    id: claim.id,
    status: claim.status,
    stale,
    active: !stale && !hasEnded(claim),
    kind: row.type ?? row.kind ?? null,
    scope: claim.scope,
    locked: claim.hidden,
    agent: row.agent === CORE ? null : (row.agent ?? null),
    project: row.project ?? null,
    story: row.story_angle ?? null,
    parent: parentOf(claim) ?? null,
    openedAt: isoOrNull(claim.openedAt),
    closedAt: isoOrNull(claim.closedAt),
    expiresAt: isoOrNull(claim.expiresAt),
    overlaps,
    blockedBy: blockersOf(brain, claim.id),
    source: claim.source,
    recorded: recordedFor(brain, claim.id),
  };
}

function noteView(file: BrainFile | undefined): State['now'] {
  if (!file) return { path: null, content: '', updatedAt: null };
  return { path: file.path, content: file.text, updatedAt: isoOrNull(file.modifiedAt) };
}

function pendingSignals(brain: Brain): State['signals'] {
  return brain
    .database()
    .signals.filter(({ state = 'pending' }) => state.toLowerCase() === 'pending')
    .slice(0, MAX_LISTED)
    .map((row, index) => ({
      id: row.sig_id ?? String(index),
      from: row.from_sess ?? '',
      to: row.to_sess ?? '',
      type: row.type ?? 'SIGNAL',
      payload: row.payload ?? null,
      createdAt: isoOrNull(parseTime(row.created_at, 'utc')),
    }));
}

function currentLiveStates(reader: Reader): State['liveStates'] {
  const { brain } = reader;
  return [...liveStatesOf(brain).values()]
    .filter(({ id, status }) => {
      const claim = claimsOf(brain).get(id);
      return status !== 'closed' && !(claim && hasEnded(claim)) && !aliasOfClaim(reader, id);
    })
    .sort((a, b) => Number(b.status === 'blocked') - Number(a.status === 'blocked'))
    .slice(0, MAX_LISTED);
}

export function stateView({
  brain,
  viewer,
  query,
}: Reader & Pick<ViewRequest, 'query'>): Translatable<State> {
  const claims = orderedClaimsOf(brain);
  const active = activeClaimsOf(brain);
  const overlaps = seenOverlaps({ brain, viewer });
  const page = pageOf(query, claims.length);
  const notes = [nowFile(brain), focusFile(brain)];
  const diagnostics = [...stateDiagnostics(brain), ...notes.flatMap((file) => file?.problem ?? [])];
  return {
    claims: claimsOf(brain)
      .pick(onPage(claims, page))
      .map((claim) => claimView(brain, claim, overlaps.get(claim.id))),
    page,
    recent: recentClaimsOf(brain).map(({ claim, at }) => {
      const { id, status, story, scope } = claimView(brain, claim);
      return { id, status, story, scope, ended: hasEnded(claim), at: isoOrNull(at) };
    }),
    totals: {
      active: active.length,
      stale: unendedClaimsOf(brain).length - active.length,
      overlapping: overlaps.size,
    },
    activeSession: (active.find((claim) => !parentOf(claim)) ?? active[0])?.id ?? null,
    locks: locksOf(brain)
      .locks.slice(0, MAX_LISTED)
      .map((lock) => ({
        path: lock.hidden ? null : lock.target,
        holder: lock.holder,
        expiresAt: isoOrNull(lock.expiresAt),
        expired: isExpired(brain, lock),
      })),
    signals: pendingSignals(brain),
    liveStates: currentLiveStates({ brain, viewer }),
    now: noteView(notes[0]),
    focus: noteView(notes[1]),
    stale: brain.database().stale,
    diagnostics: diagnostics.slice(0, MAX_LISTED),
  };
}
