import { isHiddenName, visibleDiagnostics, withoutHidden } from '@/lib/access/names';
import { mayRead } from '@/lib/access/policy';
import { onPage, pageOf, type ViewRequest } from '@/lib/access/view';
import type { Reader, Viewer } from '@/lib/access/viewer';
import { isoOrNull, parseTime } from '@/lib/base/text/time';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import {
  activeClaimsOf,
  claimsOf,
  hasEnded,
  isStale,
  newestFirst,
  overlapsOf,
  unendedClaimsOf,
  type Claim,
} from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { nowFile } from '@/lib/brain/now';
import type { ClaimView, State } from '@/lib/contract/views/claims';
import { stateDiagnostics } from './diagnostics';

const MAX_LISTED = 200;

const orderedClaimsOf = derive((brain) => [
  ...unendedClaimsOf(brain),
  ...[...claimsOf(brain).values()].filter(hasEnded).sort(newestFirst),
]);

function claimView(brain: Brain, viewer: Viewer, claim: Claim): ClaimView {
  const { row } = claim;
  const scope = claim.scope.filter((path) => !isHiddenName(brain, viewer, path));
  const agentHidden = row.agent !== undefined && isHiddenName(brain, viewer, row.agent);
  const zoneHidden = viewer.role === 'fork' && /^(kernel|personal)$/i.test(row.zone ?? '');
  const locked = agentHidden || zoneHidden || scope.length < claim.scope.length;
  const stale = isStale(brain, claim);
  const shown = (text: string | undefined) => (text ? withoutHidden(brain, viewer, text) : null);
  return {
    id: claim.id,
    status: claim.status,
    stale,
    active: !stale && !hasEnded(claim),
    kind: row.type ?? row.kind ?? null,
    scope: zoneHidden ? [] : scope.map((path) => withoutHidden(brain, viewer, path)),
    locked,
    agent: agentHidden ? null : shown(row.agent),
    project: shown(row.project),
    story: locked ? null : shown(row.story_angle),
    parent: row.parent_sess ?? row.parent_satellite ?? null,
    openedAt: isoOrNull(claim.openedAt),
    closedAt: isoOrNull(claim.closedAt),
    expiresAt: isoOrNull(claim.expiresAt),
    overlaps: [...(overlapsOf(brain).get(claim.id) ?? [])],
    source: claim.path ? 'file' : 'database',
  };
}

function noteView(brain: Brain, viewer: Viewer, file: BrainFile | undefined): State['now'] {
  if (!file || !mayRead(brain, viewer, file.path))
    return { path: null, content: '', updatedAt: null };
  return { path: file.path, content: file.text, updatedAt: isoOrNull(file.modifiedAt) };
}

function pendingSignals(brain: Brain, viewer: Viewer): State['signals'] {
  const shown = (text = '') => withoutHidden(brain, viewer, text);
  const isLocked = (id = '') => {
    const claim = claimsOf(brain).get(id);
    return claim ? claimView(brain, viewer, claim).locked : isHiddenName(brain, viewer, id);
  };
  return brain
    .database()
    .signals.filter(({ state = 'pending' }) => state.toLowerCase() === 'pending')
    .slice(0, MAX_LISTED)
    .map((row, index) => ({
      id: row.sig_id ?? String(index),
      from: shown(row.from_sess),
      to: shown(row.to_sess),
      type: row.type ?? 'SIGNAL',
      payload:
        row.payload && !isLocked(row.from_sess) && !isLocked(row.to_sess)
          ? shown(row.payload)
          : null,
      createdAt: isoOrNull(parseTime(row.created_at, 'utc')),
    }));
}

export function stateView({ brain, viewer, query }: Reader & Pick<ViewRequest, 'query'>): State {
  const claims = orderedClaimsOf(brain);
  const active = activeClaimsOf(brain);
  const page = pageOf(query, claims.length);
  const notes = [nowFile(brain), brain.file('focus.md')];
  const diagnostics = [...stateDiagnostics(brain), ...notes.flatMap((file) => file?.problem ?? [])];
  return {
    claims: onPage(claims, page).map((claim) => claimView(brain, viewer, claim)),
    page,
    totals: {
      active: active.length,
      stale: unendedClaimsOf(brain).length - active.length,
      overlapping: overlapsOf(brain).size,
    },
    activeSession: (active.find(({ row }) => !row.parent_sess) ?? active[0])?.id ?? null,
    locks: locksOf(brain)
      .locks.slice(0, MAX_LISTED)
      .map((lock) => ({
        path: isHiddenName(brain, viewer, lock.target) ? null : lock.target,
        holder: withoutHidden(brain, viewer, lock.holder),
        expiresAt: isoOrNull(lock.expiresAt),
        expired: isExpired(brain, lock),
      })),
    signals: pendingSignals(brain, viewer),
    now: noteView(brain, viewer, notes[0]),
    focus: noteView(brain, viewer, notes[1]),
    diagnostics: visibleDiagnostics(brain, viewer, diagnostics).slice(0, MAX_LISTED),
  };
}
