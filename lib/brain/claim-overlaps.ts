import { oncePer } from '@/lib/base/memoize';
import type { Claim } from './claim';
import { activeClaimsOf } from './claims';
import { derive } from './derive';
import { contains } from './paths';
import { generationOf } from './public-facts';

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
