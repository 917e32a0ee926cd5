import { classOfName } from '@/lib/access/classes';
import type { Brain } from '@/lib/brain/brain';
import { splitScope, type Claim } from '@/lib/brain/claim';
import { labelsOverlap, scopePath, scopesOverlap } from '@/lib/brain/claim-overlaps';
import { contains, normalizePath } from '@/lib/brain/paths';
import { generationOf } from '@/lib/brain/public-facts';
import { invalid } from '@/lib/contract/refusals';

/** What a new claim asks for, and how that stands to another claim. */
export interface AskedScope {
  text: string;
  zone: string;
  /** The project that it names. */
  project?: string;
  overlaps(other: Claim): boolean;
  /** Asked only of a claim that it overlaps. */
  isBlockedBy(other: Claim): boolean;
}

/** Where two sessions at once could corrupt what every other session loads. */
function inKernelZone(scope: string): boolean {
  return (
    scopePath(scope) === '' ||
    ['kernel', 'protocol', 'gates'].includes(classOfName(scopePath(scope)))
  );
}

/** Whether the part that two claims have in common, the narrower scope, is in the kernel zone. */
function overlapsInKernel(scope: string[], other: Claim): boolean {
  return scope.some((mine) =>
    other.scope.some((theirs) => {
      const shared = contains(scopePath(mine), scopePath(theirs)) ? theirs : mine;
      return scopesOverlap([mine], [theirs]) && inKernelZone(shared);
    }),
  );
}

function pathScope(given: string[], zone: string | undefined): AskedScope {
  const scope = given.flatMap(splitScope);
  if (scope.length === 0 || !scope.every((part) => scopePath(part) === '' || normalizePath(part)))
    throw invalid('claims.scope-invalid');
  return {
    // CORTEX's script compares only how two scopes begin, so what matters most comes first.
    text: scope
      .toSorted((a, b) => Number(inKernelZone(b)) - Number(inKernelZone(a)))
      .map((part) => part.replace(/^\.\/(?=.)/, ''))
      .join(', '),
    zone: scope.some(inKernelZone) ? 'kernel' : (zone ?? 'project'),
    overlaps: (other) => scopesOverlap(scope, other.scope),
    isBlockedBy: (other) =>
      [zone, other.row.zone].includes('kernel') || overlapsInKernel(scope, other),
  };
}

function labelScope([label = '', ...more]: string[], kind: string, zone = 'project'): AskedScope {
  if (more.length > 0) throw invalid('claims.scope-must-be-label');
  const [first, second] = label.split('/');
  return {
    text: label,
    zone,
    project: (first === kind && second) || undefined,
    overlaps: (other) => labelsOverlap(label, other.row.scope),
    isBlockedBy: (other) => [zone, other.row.zone].includes('kernel'),
  };
}

export function askedScope(
  brain: Brain,
  { scope, kind, zone }: { scope: string | string[]; kind: string; zone?: string },
): AskedScope {
  const given = [scope].flat();
  return generationOf(brain).scopesAreLabels
    ? labelScope(given, kind, zone)
    : pathScope(given, zone);
}
