import { aliasOfClaim } from '@/lib/access/hidden-claims';
import { seenDiagnostics } from '@/lib/access/seen-diagnostics';
import { seenOverlaps } from '@/lib/access/seen-rows';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader } from '@/lib/access/viewer';
import { joinLists, type LongList } from '@/lib/base/lists';
import { isoOrNull, parseTime } from '@/lib/base/time';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { hasEnded, parentOf, type Claim } from '@/lib/brain/claim';
import { activeClaimsOf, isStale, stateDiagnostics, unendedClaimsOf } from '@/lib/brain/claims';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { focusFile, nowFile } from '@/lib/brain/public-facts';
import { CORE } from '@/lib/brain/roster';
import type { Translatable } from '@/lib/contract/message';
import type { ClaimView, State } from '@/lib/contract/views/claims';
import { liveStatesOf } from './live-states';
import { recordedFor } from './recorded';
import { blockersOf, pendingSignalsOf } from './waits';

const MAX_LISTED = 200;

const RECENT_CLAIMS = 20;

/** What a person can act on comes first, so that no number of old claims pushes it off the page. */
function orderedClaims(brain: Brain): LongList<Claim> {
  const active = activeClaimsOf(brain);
  const waiting = active.filter(({ status }) => status === 'waiting_human');
  return joinLists(
    [...new Set([...waiting, ...active, ...unendedClaimsOf(brain)])],
    brain.claims().find({ by: 'ended' }),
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
  return pendingSignalsOf(brain)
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
      const claim = brain.claims().get(id);
      return status !== 'closed' && !(claim && hasEnded(claim)) && !aliasOfClaim(reader, id);
    })
    .sort((a, b) => Number(b.status === 'blocked') - Number(a.status === 'blocked'))
    .slice(0, MAX_LISTED);
}

export function stateView(request: Reader & Pick<ViewRequest, 'query'>): Translatable<State> {
  const { brain, query } = request;
  const claims = orderedClaims(brain);
  const active = activeClaimsOf(brain);
  const overlaps = seenOverlaps(request);
  const page = pageOf(query, claims.length);
  const notes = [nowFile(brain), focusFile(brain)];
  const ofState = seenDiagnostics(request, stateDiagnostics);
  const diagnostics = [...ofState, ...notes.flatMap((file) => file?.problem ?? [])];
  return {
    claims: onPage(claims, page).map((claim) => claimView(brain, claim, overlaps.get(claim.id))),
    page,
    recent: brain
      .claims()
      .find({ by: 'changed' })
      .slice(0, RECENT_CLAIMS)
      .map((claim) => {
        const { id, status, story, scope } = claimView(brain, claim);
        return { id, status, story, scope, ended: hasEnded(claim), at: isoOrNull(claim.changedAt) };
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
    liveStates: currentLiveStates(request),
    now: noteView(notes[0]),
    focus: noteView(notes[1]),
    stale: brain.database().stale,
    diagnostics: diagnostics.slice(0, MAX_LISTED),
  };
}
