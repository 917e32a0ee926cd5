import { computed } from '@preact/signals-core';
import { mapList } from '@/lib/base/lists';
import { isoOrNull, parseTime } from '@/lib/base/time';
import { toClaim, type Claim, type ClaimQuery, type Claims } from '@/lib/brain/claim';
import { overlapsOf } from '@/lib/brain/claim-overlaps';
import { CLAIM_STATUSES } from '@/lib/brain/claim-terms';
import { NO_DATABASE, type Database } from '@/lib/brain/database';
import { deriveEach } from '@/lib/brain/derive';
import { locksOf, type Lock } from '@/lib/brain/locks';
import { FROM_FILE, HIDDEN, type Row } from '@/lib/brain/row';
import { aliasOfClaim, claimKnownAs } from './hidden-claims';
import { hidesRecord, isSessionLabel } from './hidden-records';
import { CORE_LABEL, isHiddenName, nodeFor } from './names';
import { mentionsHidden, REDACTED, shownData, shownId } from './redaction';
import type { Reader, Viewpoint } from './viewer';
import { wholeOf } from './whole';

/** A hidden record may point to a claim or an agent. Anything else in that field is free text. */
function referenceTo(whole: Viewpoint, id: string): string {
  const { brain, viewer } = whole;
  const known = !!brain.claims().get(id) || nodeFor(brain, viewer, id) !== undefined;
  return known ? shownId(whole, id) : REDACTED;
}

/** All that a hidden claim shows. A column that is not named here does not show. */
function hiddenClaim({ brain, viewer }: Viewpoint, claim: Claim, alias: string): Row {
  const time = (at: number | undefined) => isoOrNull(at) ?? undefined;
  return {
    [HIDDEN]: 'true',
    sess_id: alias,
    status: CLAIM_STATUSES.includes(claim.status) ? claim.status : 'unknown',
    // The node that lights up on the graph: the core for a kernel agent, none for a personal one.
    agent: nodeFor(brain, viewer, claim.row.agent ?? ''),
    opened_at: time(claim.openedAt),
    closed_at: time(claim.closedAt),
    expires_at: time(claim.expiresAt),
    cold_start_kpi_pass: claim.coldStartPassed?.toString(),
  };
}

function claimRow(whole: Viewpoint, claim: Claim, alias: string | undefined): Row {
  const { id, row, source } = claim;
  const parent = row.parent_sess ?? row.parent_satellite;
  // A label looks like a path, and would be taken out as a hidden one.
  const label = isSessionLabel(whole.brain, row.scope ?? '') && { scope: row.scope };
  const shown = alias
    ? hiddenClaim(whole, claim, alias)
    : { ...shownData(whole, row), ...label, sess_id: id };
  return {
    ...shown,
    parent_sess: parent && (alias ? referenceTo : shownId)(whole, parent),
    [FROM_FILE]: source === 'file' ? 'true' : undefined,
  };
}

function lockRow(whole: Viewpoint, { target, holder, expiresAt }: Lock, index: number): Row {
  const { brain, viewer } = whole;
  // A fork is told of a lock on a file of its own, whoever holds it: it refuses the fork's writes.
  const hidden = isHiddenName(brain, viewer, target) || mentionsHidden(brain, viewer, target);
  return {
    [HIDDEN]: hidden ? 'true' : undefined,
    filepath: hidden ? `${CORE_LABEL} ${index + 1}` : target,
    holder: (hidden ? referenceTo : shownId)(whole, holder),
    expires_at: isoOrNull(expiresAt) ?? undefined,
  };
}

function signalRow(whole: Viewpoint, row: Row, index: number): Row {
  const { from_sess = '', to_sess = '' } = row;
  const hidden =
    [from_sess, to_sess].some((id) => aliasOfClaim(whole, id)) || hidesRecord(whole, 'signal', row);
  const show = hidden ? referenceTo : shownId;
  const ends = { from_sess: show(whole, from_sess), to_sess: show(whole, to_sess) };
  if (!hidden) return { ...shownData(whole, row), ...ends };
  const keyword = (text: string | undefined, known: RegExp) =>
    known.test(text ?? '') ? text : undefined;
  const createdAt = parseTime(row.created_at, 'utc');
  return {
    ...ends,
    sig_id: `locked-${createdAt?.toString(36) ?? ''}-${index}`,
    type: keyword(row.type, /^(READY_FOR_REVIEW|REVIEWED|BLOCKED_ON|HANDOFF|CHECKPOINT|INFO)$/i),
    state: row.state && (keyword(row.state, /^pending$/i) ?? 'delivered'),
    created_at: isoOrNull(createdAt) ?? undefined,
  };
}

/** A hidden claim shows its status and its times, so only a query of those may find it. */
const FINDS_HIDDEN: ClaimQuery['by'][] = ['unended', 'ended', 'changed', 'coldStart', 'span'];
/** Of the claims that a query of their content finds, a fork's are looked for among this many. */
const MOST_JUDGED = 200;

export function claimsForFork(whole: Viewpoint): () => Claims {
  const seen = deriveEach((claim: Claim): Claim => ({
    ...toClaim(claimRow(whole, claim, aliasOfClaim(whole, claim.id)), undefined),
    changedAt: claim.changedAt,
  }));
  const claims: Claims = {
    get(id) {
      const claim = claimKnownAs(whole, id);
      return claim && seen(claim);
    },
    find(query) {
      const found = whole.brain.claims().find(query);
      if (FINDS_HIDDEN.includes(query.by)) return mapList(found, seen);
      return found
        .slice(0, MOST_JUDGED)
        .map((claim) => seen(claim))
        .filter(({ hidden }) => !hidden);
    },
  };
  return () => claims;
}

/** The locks and signals as a fork sees them. Locks kept in files come as rows too, since a hidden one's file is absent. */
export function rowsForFork(whole: Viewpoint): () => Database {
  const { brain } = whole;
  const rows = computed(() => ({
    ...NO_DATABASE,
    stale: brain.database().stale,
    locks: locksOf(brain).locks.map((lock, index) => lockRow(whole, lock, index)),
    signals: brain
      .database()
      .signals.toReversed()
      .map((row, index) => signalRow(whole, row, index))
      .reverse(),
  }));
  return () => rows.value;
}

/** A hidden claim's scope does not show, but that it overlaps another does. */
export function seenOverlaps(reader: Reader): Map<string, string[]> {
  const shown = (id: string) => aliasOfClaim(reader, id) ?? id;
  return new Map(
    [...overlapsOf(wholeOf(reader.brain))].map(([id, others]) => [
      shown(id),
      [...others].map(shown),
    ]),
  );
}
