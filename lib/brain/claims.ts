import { HOUR, parseTime } from '@/lib/base/text/time';
import { parseFlag } from '@/lib/base/yaml/tree';
import type { Brain, Row } from './brain';
import { derive, perFile } from './derive';
import { filesIn, warning } from './documents';
import { contains, stem } from './paths';
import { FROM_FILE, HIDDEN, recordOf } from './records';

export const DEFAULT_TTL_HOURS = 4;

export const CLAIM_STATUSES = ['open', 'waiting_human', 'paused', 'stale', 'closed', 'failed'];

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
  const ttl = (parseFloat(row.ttl_hours ?? '') || DEFAULT_TTL_HOURS) * HOUR;
  return {
    id: row.sess_id ?? row.id ?? stem(path ?? 'unnamed'),
    status: row.status?.trim().toLowerCase() ?? (row.closed_at ? 'closed' : 'open'),
    scope: splitScope(row.scope),
    openedAt,
    closedAt: parseTime(row.closed_at, zoneless),
    expiresAt: parseTime(row.expires_at, zoneless) ?? (openedAt && openedAt + ttl),
    coldStartPassed: parseFlag(row.cold_start_kpi_pass),
    source,
    path,
    hidden: !!row[HIDDEN],
    row,
  };
}

export const claimInFile = perFile((file) => {
  const { row, diagnostics } = recordOf(file);
  const badTimes = ['opened_at', 'expires_at', 'closed_at']
    .filter((field) => row[field] !== undefined && parseTime(row[field], 'local') === undefined)
    .map((field) =>
      warning('invalid_time', `${field} is not a time. Write it as 2026-03-22T14:00.`, file.path),
    );
  const claim = Object.keys(row).length > 0 ? toClaim(row, file.path) : undefined;
  return { claim, diagnostics: [...diagnostics, ...badTimes] };
});

const fileClaimsOf = derive((brain) => filesIn(brain, 'claims').map((file) => claimInFile(file)));

export const claimDiagnosticsOf = derive((brain) =>
  fileClaimsOf(brain).flatMap(({ diagnostics }) => diagnostics),
);

const claimsByRow = new WeakMap<Row, Claim>();

/** Every claim by id. The database wins over a file. */
export const claimsOf = derive((brain) => {
  const claims = new Map<string, Claim>();
  for (const { claim } of fileClaimsOf(brain)) if (claim) claims.set(claim.id, claim);
  for (const row of brain.database().claims) {
    const claim = claimsByRow.get(row) ?? toClaim(row, undefined);
    claimsByRow.set(row, claim);
    claims.set(claim.id, claim);
  }
  return claims;
});

export function hasEnded(claim: Claim): boolean {
  return claim.status === 'closed' || claim.status === 'failed';
}

export function isStale(brain: Brain, claim: Claim): boolean {
  if (claim.status === 'stale') return true;
  return claim.status === 'open' && claim.expiresAt !== undefined && brain.isPast(claim.expiresAt);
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

const MAX_OVERLAPS = 20;
/** No real path is deeper, and each level costs as much as the path is long. */
const MAX_SEGMENTS = 64;

/** For each active claim that overlaps others, their ids. */
export const overlapsOf = derive((brain) => {
  const byScope = new Map<string, string[]>();
  for (const { id, scope } of activeClaimsOf(brain)) {
    for (const path of scope.map(scopePath)) {
      byScope.set(path, [...(byScope.get(path) ?? []).slice(0, MAX_OVERLAPS), id]);
    }
  }
  const overlaps = new Map<string, Set<string>>();
  function link(id: string, other: string): void {
    const found = overlaps.get(id) ?? new Set();
    if (found.size < MAX_OVERLAPS) overlaps.set(id, found.add(other));
  }
  for (const { id, scope } of activeClaimsOf(brain)) {
    for (const segments of scope.map((path) => scopePath(path).split('/', MAX_SEGMENTS))) {
      for (let length = 0; length <= segments.length; length++) {
        for (const other of byScope.get(segments.slice(0, length).join('/')) ?? []) {
          if (other === id) continue;
          link(id, other);
          link(other, id);
        }
      }
    }
  }
  return overlaps;
});

export const coldStartsOf = derive((brain) =>
  [...claimsOf(brain).values()]
    .filter(({ coldStartPassed }) => coldStartPassed !== undefined)
    .sort(newestFirst),
);
