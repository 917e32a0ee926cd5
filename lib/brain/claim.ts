import type { LongList } from '@/lib/base/lists';
import { parseTime } from '@/lib/base/time';
import { parseFlag } from '@/lib/base/yaml/tree';
import { lifetimeOf, statusOf } from './claim-terms';
import { projectKey, stem } from './paths';
import { FROM_FILE, HIDDEN, type Row } from './row';

export interface Claim {
  id: string;
  status: string;
  scope: string[];
  openedAt: number | undefined;
  closedAt: number | undefined;
  expiresAt: number | undefined;
  /** When it ended, or else opened. One that its status alone closed ended when its file was saved. */
  changedAt?: number;
  coldStartPassed: boolean | undefined;
  source: 'database' | 'file';
  /** The file that holds it, if that is at hand. */
  path: string | undefined;
  /** It stands in for a claim that is hidden from the viewer, and `id` is an alias. */
  hidden: boolean;
  row: Row;
}

export function splitScope(scope: string | undefined): string[] {
  if (!scope) return [];
  // Nearly every scope is one path, and a start reads that of every claim.
  if (/^[^\s,]+$/.test(scope)) return [scope];
  return scope
    .split(/[,\n]/)
    .map((part) => part.trim())
    .filter(Boolean);
}

export function toClaim(row: Row, path: string | undefined): Claim {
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

export function hasEnded(claim: Pick<Claim, 'status'>): boolean {
  return claim.status === 'closed' || claim.status === 'failed';
}

export type ClaimQuery =
  /** `changed` and `ended` are newest first, as are the others by their opening. */
  | { by: 'unended' | 'ended' | 'changed' }
  | { by: 'coldStart'; passed?: true }
  /** Those that opened or ended in this time. */
  | { by: 'span'; from: number; to: number }
  /** By `projectKey`, the last changed first. */
  | { by: 'project'; key: string; asLabel: boolean }
  /** By the ids of an agent program's sessions. */
  | { by: 'sessions'; keys: string[] }
  /** By the `canonical` form of their own id. */
  | { by: 'name'; key: string };

/** Every claim, from the database and the files. The database wins. */
export interface Claims {
  get(id: string): Claim | undefined;
  find(query: ClaimQuery): LongList<Claim>;
}

/** A claim names its project, or has it in its scope: `projets/shop.md`, or the label `work/shop`. */
export function projectOfClaim({ row, scope }: Claim, asLabel: boolean): string {
  const inScope = asLabel ? /^[^/]+\/([^/]+)/ : /^(?:projets|todo)\/([^/]+)\.md$/;
  return projectKey(
    row.project || (scope.map((part) => inScope.exec(part)?.[1]).find(Boolean) ?? ''),
  );
}

/** The id of the claim that it is a satellite of. */
export const parentOf = ({ row }: Claim) => row.parent_sess || row.parent_satellite || undefined;
