import { findCredentials } from '@/lib/base/secrets/credentials';
import { DAY, isoOrNull, parseTime, timeProblem } from '@/lib/base/text/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { parseFlag, toData } from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import type { Brain, Row } from './brain';
import { doubtsAbout, lifetimeOf, statusOf } from './claim-terms';
import { derive, oncePer, perFile } from './derive';
import { filesIn, warning } from './documents';
import { generationOf } from './generation';
import { contains, stem } from './paths';
import { FROM_FILE, HIDDEN, lineOfKey, recordOf } from './records';
import type { Shelving } from './shelving';

export interface Claim {
  id: string;
  status: string;
  scope: string[];
  openedAt: number | undefined;
  closedAt: number | undefined;
  expiresAt: number | undefined;
  coldStartPassed: boolean | undefined;
  source: 'database' | 'file';
  /** The file that holds it, if that is at hand. */
  path: string | undefined;
  /** It stands in for a claim that is hidden from the viewer, and `id` is an alias. */
  hidden: boolean;
  row: Row;
}

export function splitScope(scope: string | undefined): string[] {
  return (scope ?? '')
    .split(/[,\n]/)
    .map((part) => part.trim())
    .filter(Boolean);
}

function toClaim(row: Row, path: string | undefined): Claim {
  const source = path || row[FROM_FILE] ? 'file' : 'database';
  const zoneless = source === 'file' ? 'local' : 'utc';
  const openedAt = parseTime(row.opened_at, zoneless);

  return {
    id: row.sess_id ?? row.id ?? stem(path ?? 'unnamed'),
    status: statusOf(row, zoneless),
    scope: splitScope(row.scope),
    openedAt,
    closedAt: parseTime(row.closed_at, zoneless),
    expiresAt: parseTime(row.expires_at, zoneless) ?? (openedAt && openedAt + lifetimeOf(row)),
    coldStartPassed: parseFlag(row.cold_start_kpi_pass),
    source,
    path,
    hidden: !!row[HIDDEN],
    row,
  };
}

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

const claimsInFilesOf = derive((brain) => {
  const claims = new Map<string, Claim>();
  for (const { claim } of fileClaimsOf(brain)) {
    const other = claim && claims.get(claim.id);
    if (claim && (!other || outranks(claim, other))) claims.set(claim.id, claim);
  }
  for (const id of claims.keys()) {
    // A settled claim's file is named after it.
    const settled = brain.settled(claimShelving).get(id);
    if (settled) claims.set(id, claimOfRow(settled.row, claimPath(id)));
  }
  return claims;
});

const fileDiagnosticsOf = derive((brain) => {
  const counted = claimsInFilesOf(brain);
  return fileClaimsOf(brain).flatMap(({ claim, diagnostics }) => {
    const other = claim && counted.get(claim.id);
    if (!other || other === claim) return diagnostics;
    const message = say('brain.claim-same-id-which', { path: other.path });
    return [...diagnostics, warning('duplicate_claim', message, claim.path)];
  });
});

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

export const claimShelving: Shelving<SettledClaim> = {
  folder: 'claims',
  endings: ['.yml'],
  timeOf: ({ openedAt }) => openedAt,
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

/** When the file that holds a claim was last saved. */
export function savedAt(brain: Brain, { id, path }: Claim): number | undefined {
  if (!path) return undefined;
  return brain.settled(claimShelving).get(id)?.savedAt ?? brain.file(path)?.modifiedAt;
}

const claimOfRow = oncePer((row: Row, path?: string) => toClaim(row, path));

type InFile = Pick<Claim, 'row' | 'path' | 'openedAt'>;

/**
 * `brain-db-sync.sh` copies a claim's file into a row, but not its holder, its hand-offs or its
 * expiry. The file still gives what the row lacks.
 */
function withItsFile(row: Row, inFile: InFile): Claim {
  if (row[FROM_FILE]) return toClaim(row, undefined);
  if (row.opened_at !== inFile.row.opened_at) {
    const alone = toClaim(row, undefined);
    // Another opening time means that the id was used again, for another claim.
    if ((alone.openedAt ?? 0) !== (inFile.openedAt ?? 0)) return alone;
  }
  const statesLifetime = inFile.row.expires_at ?? inFile.row.ttl_hours;
  const merged: Record<string, string | undefined> = {
    ...inFile.row,
    closed_at: undefined,
    expires_at:
      (statesLifetime && isoOrNull(toClaim(inFile.row, inFile.path).expiresAt)) || undefined,
  };
  for (const name in row) merged[name] = row[name] ?? merged[name];
  const claim = toClaim(merged, undefined);
  claim.path = inFile.path;
  return claim;
}

const joinedByRow = new WeakMap<Row, { claim: Claim; fileRow: Row }>();

/** Finds the file that holds a claim, settled or not. */
const fileFinderOf = derive((brain) => {
  const [inFiles, shelf] = [claimsInFilesOf(brain), brain.settled(claimShelving)];
  return (id: string): InFile | undefined => {
    const settled = shelf.get(id);
    return settled
      ? { row: settled.row, openedAt: settled.openedAt, path: claimPath(id) }
      : inFiles.get(id);
  };
});

function claimFrom(row: Row, findFile: (id: string) => InFile | undefined): Claim {
  const inFile = findFile(row.sess_id ?? row.id ?? '');
  if (!inFile) return claimOfRow(row);
  let joined = joinedByRow.get(row);
  if (joined?.fileRow !== inFile.row)
    joinedByRow.set(row, (joined = { claim: withItsFile(row, inFile), fileRow: inFile.row }));
  return joined.claim;
}

export function claimInRow(brain: Brain, row: Row): Claim {
  return claimFrom(row, fileFinderOf(brain));
}

function joinClaims(brain: Brain): ReadonlyMap<string, Claim> {
  const claims = new Map(claimsInFilesOf(brain));
  const findFile = fileFinderOf(brain);
  for (const row of brain.database().claims) {
    const claim = claimFrom(row, findFile);
    claims.set(claim.id, claim);
  }
  for (const { id, row } of brain.settled(claimShelving).all) {
    if (!claims.has(id)) claims.set(id, claimOfRow(row, claimPath(id)));
  }
  return claims;
}

/** By a database's rows. The owner sees the same claims as the whole brain, and they are joined once. */
const lastJoins = new WeakMap<object, { inputs: object[]; claims: ReadonlyMap<string, Claim> }>();

/** Every claim by id. The database wins over a file. */
export const claimsOf = derive((brain) => {
  const rows = brain.database().claims;
  const inputs = [brain.settled(claimShelving), ...claimsInFilesOf(brain).values()];
  const last = lastJoins.get(rows);
  if (last?.inputs.length === inputs.length && last.inputs.every((each, at) => each === inputs[at]))
    return last.claims;
  const claims = joinClaims(brain);
  lastJoins.set(rows, { inputs, claims });
  return claims;
});

export function hasEnded(claim: Claim): boolean {
  return claim.status === 'closed' || claim.status === 'failed';
}

/** A session that waits for a person does not renew its claim, and may wait overnight. */
const WAITING_GRACE = DAY;

export function isStale(brain: Brain, claim: Claim): boolean {
  const { status, expiresAt } = claim;
  if (status === 'stale') return true;
  if (hasEnded(claim) || expiresAt === undefined) return false;
  const waits = status === 'paused' || status === 'waiting_human';
  return brain.isPast(expiresAt + (waits ? WAITING_GRACE : 0));
}

export function newestFirst(a: Claim, b: Claim): number {
  return (b.openedAt ?? 0) - (a.openedAt ?? 0);
}

export const unendedClaimsOf = derive((brain) =>
  [...claimsOf(brain).values()].filter((claim) => !hasEnded(claim)).sort(newestFirst),
);

export const activeClaimsOf = derive((brain) =>
  unendedClaimsOf(brain).filter((claim) => !isStale(brain, claim)),
);

/** A scope as a plain path; the empty string is the whole brain. */
export function scopePath(scope: string): string {
  return scope
    .replaceAll('\\', '/')
    .replace(/^\.(\/|$)|(^|\/)\*{1,2}$|\/$/g, '')
    .toLowerCase();
}

export function scopesOverlap(first: readonly string[], second: readonly string[]): boolean {
  const others = second.map(scopePath);
  return first.map(scopePath).some((a) => others.some((b) => contains(a, b) || contains(b, a)));
}

/** By CORTEX's rule, a plain prefix: `work/shop` overlaps `work/shopping` too. */
export function labelsOverlap(first: string | undefined, second: string | undefined): boolean {
  return !!first && !!second && (first.startsWith(second) || second.startsWith(first));
}

const MAX_OVERLAPS = 20;
/** No real path is deeper, and each level costs as much as the path is long. */
const MAX_SEGMENTS = 64;

/** The width of a scope in CORTEX's table. */
const LONGEST_LABEL = 512;

/** A `scopePath`, and every scope that would contain it. */
export function enclosing(path: string): string[] {
  const segments = path.split('/', MAX_SEGMENTS);
  return ['', ...segments.map((_, end) => segments.slice(0, end + 1).join('/'))];
}

const reachOfLabel = oncePer(({ row }: Claim) => {
  const label = row.scope?.slice(0, LONGEST_LABEL) ?? '';
  const wider = Array.from({ length: label.length }, (_, end) => label.slice(0, end + 1));
  return { own: wider.slice(-1), wider };
});

const reachOfPaths = oncePer(({ scope }: Claim) => {
  const own = scope.map(scopePath);
  return { own, wider: own.flatMap(enclosing) };
});

/** A claim's scopes, and every scope that would contain one of them. */
export function reachOf(claim: Claim, asLabel: boolean): { own: string[]; wider: string[] } {
  return asLabel ? reachOfLabel(claim) : reachOfPaths(claim);
}

/** For each active claim that overlaps others, their ids. */
export const overlapsOf = derive((brain) => {
  const { scopesAreLabels } = generationOf(brain);
  const claims = activeClaimsOf(brain).map((claim) => ({
    id: claim.id,
    ...reachOf(claim, scopesAreLabels),
  }));
  const byScope = new Map<string, string[]>();
  for (const { id, own } of claims) {
    for (const scope of own)
      byScope.set(scope, [...(byScope.get(scope) ?? []).slice(0, MAX_OVERLAPS), id]);
  }
  const overlaps = new Map<string, Set<string>>();
  function link(id: string, other: string): void {
    const found = overlaps.get(id) ?? new Set();
    if (found.size < MAX_OVERLAPS) overlaps.set(id, found.add(other));
  }
  for (const { id, wider } of claims) {
    for (const other of wider.flatMap((scope) => byScope.get(scope) ?? [])) {
      if (other === id) continue;
      link(id, other);
      link(other, id);
    }
  }
  return overlaps;
});

export const coldStartsOf = derive((brain) =>
  [...claimsOf(brain).values()]
    .filter(({ coldStartPassed }) => coldStartPassed !== undefined)
    .sort(newestFirst),
);
