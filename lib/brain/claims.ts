import { DAY, timeProblem } from '@/lib/base/time';
import { say } from '@/lib/contract/message';
import type { Brain } from './brain';
import { hasEnded, newestFirst, type Claim } from './claim';
import { claimShelving, claimsInFilesOf, fileDiagnosticsOf } from './claim-files';
import { ClaimJoin, type ListedClaim } from './claim-join';
import { doubtsAbout } from './claim-terms';
import { derive, oncePer } from './derive';
import { warning } from './documents';

/** By a database's rows. The owner sees the same claims as the whole brain, and they are joined once. */
const lastJoins = new WeakMap<object, { inputs: object[]; claims: ClaimJoin }>();

export const claimsOf = derive((brain) => {
  const rows = brain.database().claims;
  const [inFiles, settled] = [claimsInFilesOf(brain), brain.settled(claimShelving)];
  const inputs = [settled, ...inFiles.values()];
  const last = lastJoins.get(rows);
  if (last?.inputs.length === inputs.length && last.inputs.every((each, at) => each === inputs[at]))
    return last.claims;
  const claims = new ClaimJoin(rows, inFiles, settled);
  lastJoins.set(rows, { inputs, claims });
  return claims;
});

/** A session that waits for a person does not renew its claim, and may wait overnight. */
const WAITING_GRACE = DAY;

export function isStale(brain: Brain, claim: Claim): boolean {
  const { status, expiresAt } = claim;
  if (status === 'stale') return true;
  if (hasEnded(claim) || expiresAt === undefined) return false;
  const waits = status === 'paused' || status === 'waiting_human';
  return brain.isPast(expiresAt + (waits ? WAITING_GRACE : 0));
}

/** Newest first. */
function claimsWhere(brain: Brain, isWanted: (claim: ListedClaim) => boolean): Claim[] {
  const claims = claimsOf(brain);
  return claims.pick(claims.listed.filter(isWanted).sort(newestFirst));
}

export const unendedClaimsOf = derive((brain) => claimsWhere(brain, (claim) => !hasEnded(claim)));

export const activeClaimsOf = derive((brain) =>
  unendedClaimsOf(brain).filter((claim) => !isStale(brain, claim)),
);

export const coldStartsOf = derive((brain) =>
  claimsWhere(brain, ({ coldStartPassed }) => coldStartPassed !== undefined),
);

const rowDiagnosticsOf = oncePer(({ id, row }: Claim) =>
  [
    ...doubtsAbout(row, 'utc').map(({ message }) => message),
    ...['opened_at', 'expires_at'].flatMap((key) => timeProblem(key, row[key] || undefined) ?? []),
  ].map((message) =>
    warning('invalid_claim', say('brain.claim-database', { id, message }), 'brain.db'),
  ),
);

export const claimDiagnosticsOf = derive((brain) => [
  ...fileDiagnosticsOf(brain),
  ...unendedClaimsOf(brain)
    .filter(({ source }) => source === 'database')
    .flatMap(rowDiagnosticsOf),
]);
