import { computed } from '@preact/signals-core';
import { isoOrNull, parseTime } from '@/lib/base/time';
import type { Claim } from '@/lib/brain/claim';
import { CLAIM_STATUSES } from '@/lib/brain/claim-terms';
import { claimsOf } from '@/lib/brain/claims';
import { NO_DATABASE, type Database } from '@/lib/brain/database';
import { deriveEach } from '@/lib/brain/derive';
import { locksOf, type Lock } from '@/lib/brain/locks';
import { FROM_FILE, HIDDEN } from '@/lib/brain/records';
import type { Row } from '@/lib/brain/row';
import { aliasOfClaim } from './hidden-claims';
import { hidesRecord, isSessionLabel } from './hidden-records';
import { CORE_LABEL, isHiddenName, nodeFor } from './names';
import { mentionsHidden, REDACTED, shownData, shownId } from './redaction';
import type { Viewpoint } from './viewer';

/** A hidden record may point to a claim or an agent. Anything else in that field is free text. */
function referenceTo(whole: Viewpoint, id: string): string {
  const { brain, viewer } = whole;
  const known = claimsOf(brain).has(id) || nodeFor(brain, viewer, id) !== undefined;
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

/**
 * The claims, locks and signals as a fork sees them. Those kept in files come as rows too, since a
 * hidden one's file is absent for the fork.
 */
export function rowsForFork(whole: Viewpoint): () => Database {
  const { brain } = whole;
  const aliasOf = deriveEach((claim: Claim) => aliasOfClaim(whole, claim.id));
  const rowOf = deriveEach((claim: Claim) => claimRow(whole, claim, aliasOf(claim)));
  const rows = computed(() => ({
    ...NO_DATABASE,
    stale: brain.database().stale,
    claims: claimsOf(brain).values().map(rowOf),
    locks: locksOf(brain).locks.map((lock, index) => lockRow(whole, lock, index)),
    signals: brain
      .database()
      .signals.toReversed()
      .map((row, index) => signalRow(whole, row, index))
      .reverse(),
  }));
  return () => rows.value;
}
