import { DAY, isoOrNull, parseTime, SECOND } from '@/lib/base/time';
import type { Brain } from './brain';
import { hasEnded, projectOfClaim, toClaim, type Claim } from './claim';
import { filesOfClaim } from './claim-files';
import { canonical } from './paths';
import type { Facts } from './record-kind';
import type { Row } from './row';

const LONGEST_CLAIM = 7 * DAY;

/** A database may keep a time without its milliseconds. */
function isSameTime(a: number | undefined, b: number | undefined): boolean {
  return Math.abs((a ?? 0) - (b ?? 0)) < SECOND;
}

/**
 * `brain-db-sync.sh` copies a claim's file into a row, but not its holder, its hand-offs or its
 * expiry. The file still gives what the row lacks.
 */
function withItsFile(alone: Claim, inFile: Claim): Claim {
  const { row, openedAt } = alone;
  // The script copies a time without a zone as it is, and in a row such a time is read as UTC.
  const openings = [inFile.openedAt, parseTime(inFile.row.opened_at, 'utc')];
  // Another opening time means that the id was used again, for another claim.
  if (!openings.some((each) => isSameTime(each, openedAt))) return alone;
  const statesLifetime = inFile.row.expires_at ?? inFile.row.ttl_hours;
  const merged: Record<string, string | undefined> = {
    ...inFile.row,
    closed_at: undefined,
    expires_at: (statesLifetime && isoOrNull(inFile.expiresAt)) || undefined,
  };
  for (const name in row) merged[name] = row[name] ?? merged[name];
  return { ...toClaim(merged, undefined), path: inFile.path };
}

/** The claim that a row of the database stands for, even one that the store does not have yet. */
export function claimInRow(brain: Brain, row: Row): Claim {
  const alone = toClaim(row, undefined);
  const [file] = filesOfClaim(brain, alone.id);
  return file ? withItsFile(alone, file.claim) : alone;
}

/** The columns of a claim in the table `claims`. `row` is the database's, if that has one. */
export function claimFacts(
  brain: Brain,
  id: string,
  row: Row | undefined,
  firstReadAt: number,
): Facts | undefined {
  const [file, ...twins] = filesOfClaim(brain, id);
  const alone = row && toClaim(row, undefined);
  const claim = alone && file ? withItsFile(alone, file.claim) : (alone ?? file?.claim);
  if (!claim) return undefined;
  const { path, openedAt, closedAt, coldStartPassed } = claim;
  // A clone gives every file a new time, which says nothing of when an old claim ended. A file
  // that was saved after Cosmos first read the claims is no part of the clone.
  const isTelling =
    path &&
    file &&
    (file.savedAt >= firstReadAt || file.savedAt < (openedAt ?? Infinity) + LONGEST_CLAIM);
  const savedAt = isTelling ? file.savedAt : undefined;
  return {
    row: JSON.stringify(claim.row),
    path: path ?? null,
    isInFile: Number(claim.source === 'file'),
    hasTwins: Number(twins.length > 0),
    isEnded: Number(hasEnded(claim)),
    openedAt: openedAt ?? 0,
    changedAt: (hasEnded(claim) ? (closedAt ?? savedAt ?? openedAt) : openedAt) ?? null,
    coldStart: coldStartPassed === undefined ? null : Number(coldStartPassed),
    name: canonical(id),
    session: claim.row.agent_session ?? null,
    projectByPath: projectOfClaim(claim, false) || null,
    projectByLabel: projectOfClaim(claim, true) || null,
  };
}
