import { oncePer } from '@/lib/base/memoize';
import { DAY, timeProblem } from '@/lib/base/time';
import type { Diagnostic } from '@/lib/contract/common';
import { say } from '@/lib/contract/message';
import type { Brain } from './brain';
import { hasEnded, type Claim } from './claim';
import { claimInFile, filesOfClaim, troubledClaimFiles } from './claim-files';
import { doubtsAbout } from './claim-terms';
import { derive } from './derive';
import { warning } from './documents';
import { locksOf } from './locks';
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

const SESSIONS_AT_ONCE = 200;

/** For each of these sessions of an agent program, the newest claim that names it. */
export function claimsOfSessions(brain: Brain, sessions: string[]): Map<string | undefined, Claim> {
  const claims: Claim[] = [];
  for (let from = 0; from < sessions.length; from += SESSIONS_AT_ONCE) {
    const keys = sessions.slice(from, from + SESSIONS_AT_ONCE);
    claims.push(...brain.claims().find({ by: 'sessions', keys }));
  }
  return new Map(claims.reverse().map((claim) => [claim.row.agent_session, claim]));
}

export const activeClaimsOf = derive((brain) =>
  unendedClaimsOf(brain).filter((claim) => !isStale(brain, claim)),
);

const rowDiagnosticsOf = oncePer(({ id, row }: Claim) =>
  [
    ...doubtsAbout(row, 'utc').map(({ message }) => message),
    ...['opened_at', 'expires_at'].flatMap((key) => timeProblem(key, row[key] || undefined) ?? []),
  ].map((message) =>
    warning('invalid_claim', say('brain.database-claim-problem', { id, message }), 'brain.db'),
  ),
);

function fileDiagnosticsOf(brain: Brain): Diagnostic[] {
  const twins = [...claimsWhere(brain, { where: 'hasTwins = ?', values: [1] })].flatMap(
    ({ id }) => {
      const [counted, ...others] = filesOfClaim(brain, id);
      const message = say('brain.duplicate-claim-id', { path: counted?.path });
      return others.map(({ path }) => warning('duplicate_claim', message, path));
    },
  );
  return [...troubledClaimFiles(brain).flatMap((file) => claimInFile(file).diagnostics), ...twins];
}

const claimDiagnosticsOf = derive((brain) => [
  ...fileDiagnosticsOf(brain),
  ...unendedClaimsOf(brain)
    .filter(({ source }) => source === 'database')
    .flatMap(rowDiagnosticsOf),
]);

export function stateDiagnostics(brain: Brain): Diagnostic[] {
  return [...claimDiagnosticsOf(brain), ...locksOf(brain).diagnostics, ...brain.sourceTroubles()];
}
