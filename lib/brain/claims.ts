import { DAY, timeProblem } from '@/lib/base/time';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import type { Brain } from './brain';
import { hasEnded, type Claim } from './claim';
import { claimInFile, filesOfClaim, troubledClaimFiles } from './claim-files';
import { doubtsAbout } from './claim-terms';
import { derive, oncePer } from './derive';
import { warning } from './documents';
import { claimsWhere } from './stored-claims';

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
export const unendedClaimsOf = derive((brain) => [...brain.claims().find({ by: 'unended' })]);

export function lastColdStartOf(brain: Brain): Claim | undefined {
  return brain.claims().find({ by: 'coldStart' }).slice(0, 1)[0];
}

/** The newest claim that names this session of an agent program. */
export function claimOfSession(brain: Brain, key: string): Claim | undefined {
  return brain.claims().find({ by: 'session', key }).slice(0, 1)[0];
}

export const activeClaimsOf = derive((brain) =>
  unendedClaimsOf(brain).filter((claim) => !isStale(brain, claim)),
);

const rowDiagnosticsOf = oncePer(({ id, row }: Claim) =>
  [
    ...doubtsAbout(row, 'utc').map(({ message }) => message),
    ...['opened_at', 'expires_at'].flatMap((key) => timeProblem(key, row[key] || undefined) ?? []),
  ].map((message) =>
    warning('invalid_claim', say('brain.claim-database', { id, message }), 'brain.db'),
  ),
);

function fileDiagnosticsOf(brain: Brain): Diagnostic[] {
  const twins = [...claimsWhere(brain, { where: 'hasTwins = ?', values: [1] })].flatMap(
    ({ id }) => {
      const [counted, ...others] = filesOfClaim(brain, id);
      const message = say('brain.claim-same-id-which', { path: counted?.path });
      return others.map(({ path }) => warning('duplicate_claim', message, path));
    },
  );
  return [...troubledClaimFiles(brain).flatMap((file) => claimInFile(file).diagnostics), ...twins];
}

export const claimDiagnosticsOf = derive((brain) => [
  ...fileDiagnosticsOf(brain),
  ...unendedClaimsOf(brain)
    .filter(({ source }) => source === 'database')
    .flatMap(rowDiagnosticsOf),
]);
