import { findCredentials } from '@/lib/base/secrets/credentials';
import { parseTime } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { toData } from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import { hasEnded, newestFirst, toClaim, type Claim } from './claim';
import { doubtsAbout } from './claim-terms';
import { derive, oncePer, perFile } from './derive';
import { filesIn, warning } from './documents';
import { stem } from './paths';
import { lineOfKey, recordOf } from './records';
import type { Row } from './row';
import type { Shelving } from './shelving';

export const claimInFile = perFile((file) => {
  const { row, diagnostics } = recordOf(file);
  const doubts = doubtsAbout(row, 'local').map(({ key, message }) =>
    warning('invalid_claim', message, file.path, lineOfKey(file, key)),
  );
  const claim = Object.keys(row).length > 0 ? toClaim(row, file.path) : undefined;
  return { claim, diagnostics: [...diagnostics, ...doubts] };
});

const fileClaimsOf = derive((brain) => filesIn(brain, 'claims').map((file) => claimInFile(file)));

/** Of two files with one id, the one named after it counts, or else the one opened last. */
function outranks(claim: Claim, other: Claim): boolean {
  const isNamed = ({ id, path = '' }: Claim) => stem(path) === id;
  return isNamed(claim) === isNamed(other) ? newestFirst(claim, other) <= 0 : isNamed(claim);
}

/** The claims of the files that are not settled, by id. */
export const claimsInFilesOf = derive((brain) => {
  const claims = new Map<string, Claim>();
  for (const { claim } of fileClaimsOf(brain)) {
    const other = claim && claims.get(claim.id);
    if (claim && (!other || outranks(claim, other))) claims.set(claim.id, claim);
  }
  for (const id of claims.keys()) {
    // A settled claim's file is named after it.
    const settled = brain.settled(claimShelving).get(id);
    if (settled) claims.set(id, claimOfSettled(settled));
  }
  return claims;
});

export const fileDiagnosticsOf = derive((brain) => {
  const counted = claimsInFilesOf(brain);
  return fileClaimsOf(brain).flatMap(({ claim, diagnostics }) => {
    const other = claim && counted.get(claim.id);
    if (!other || other === claim) return diagnostics;
    const message = say('brain.claim-same-id-which', { path: other.path });
    return [...diagnostics, warning('duplicate_claim', message, claim.path)];
  });
});

export interface SettledClaim {
  id: string;
  openedAt: number;
  savedAt: number;
  row: Row;
  /** What the file says that `row` does not, such as nested fields. It may hide the claim. */
  rest?: unknown;
}

export function claimPath(id: string): string {
  return `claims/${id}.yml`;
}

export const claimOfSettled = oncePer(({ id, row }: SettledClaim) => toClaim(row, claimPath(id)));

/** Each list has one item for each settled claim, newest first. */
export interface ClaimSurvey {
  ids: string[];
  savedAt: number[];
  /**
   * Its opening time read as UTC, to recognise the row that copies it. It is null, so that the row is
   * joined to the file at once, if the file has no such time or says how a cold start went.
   */
  copyOpenedAt: (number | null)[];
}

export const claimShelving: Shelving<SettledClaim, ClaimSurvey> = {
  folder: 'claims',
  endings: ['.yml'],
  timeOf: ({ openedAt }) => openedAt,
  survey: (claims) => ({
    ids: claims.map(({ id }) => id),
    savedAt: claims.map(({ savedAt }) => savedAt),
    copyOpenedAt: claims.map(({ row }) =>
      row.cold_start_kpi_pass ? null : (parseTime(row.opened_at, 'utc') ?? null),
    ),
  }),
  summarise([file]) {
    if (!file || file.encoding.damage || findCredentials(file.text).length > 0) return undefined;
    const { claim, diagnostics } = claimInFile(file);
    if (!claim || !hasEnded(claim) || diagnostics.length > 0) return undefined;
    const { id, row, openedAt = 0 } = claim;
    if (file.path !== claimPath(id)) return undefined;
    const fields = Object.entries(toData(parseYaml(file.text).root) ?? {});
    const others = fields.filter(([key, value]) => row[key] !== value);
    const rest = others.length > 0 ? Object.fromEntries(others) : undefined;
    return { id, openedAt, savedAt: file.modifiedAt, row, rest };
  },
};
