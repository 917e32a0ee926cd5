import { groupBy } from '@/lib/base/lists';
import type { Brain } from '@/lib/brain/brain';
import { parentOf, type Claim } from '@/lib/brain/claim';
import { enclosing, reachOf, scopePath, scopesOverlap } from '@/lib/brain/claim-overlaps';
import { activeClaimsOf, isStale, unendedClaimsOf } from '@/lib/brain/claims';
import { derive } from '@/lib/brain/derive';
import { isExpired, locksOf } from '@/lib/brain/locks';
import { generationOf } from '@/lib/brain/public-facts';
import { say, type Text } from '@/lib/contract/message';
import type { HolderView, WaitView } from '@/lib/contract/views/waits';
import { liveStatesOf } from './live-states';

interface Wait {
  claim: string;
  /** A claim's id, or whatever name a lock gives for its holder. */
  holder: string;
  cause: WaitView['cause'];
  holds?: string;
}

const MOST_HOLDERS = 20;

export const heldLocksOf = derive((brain) =>
  locksOf(brain).locks.filter((lock) => !isExpired(brain, lock)),
);

export const pendingSignalsOf = (brain: Brain) =>
  brain.database().signals.filter(({ state = 'pending' }) => state.toLowerCase() === 'pending');

function addTo<T>(index: Map<string, T[]>, keys: string[], item: T): void {
  for (const key of keys) {
    const items = index.get(key) ?? [];
    if (items.length < MOST_HOLDERS) index.set(key, [...items, item]);
  }
}

/** A session that delegates part of its scope does not hold its own satellite up. */
const areRelated = (a: Claim, b: Claim) => parentOf(a) === b.id || parentOf(b) === a.id;

/** Of two claims that overlap, the later waits for the earlier. */
function overlapWaits(brain: Brain): Wait[] {
  const { scopesAreLabels } = generationOf(brain);
  const [withScope, within] = [new Map<string, Claim[]>(), new Map<string, Claim[]>()];
  const oldestFirst = unendedClaimsOf(brain).toSorted(
    (a, b) =>
      (a.openedAt ?? 0) - (b.openedAt ?? 0) ||
      Number(isStale(brain, b)) - Number(isStale(brain, a)),
  );
  return oldestFirst.flatMap((claim) => {
    const { own, wider } = reachOf(claim, scopesAreLabels);
    const earlier = new Set([
      ...wider.flatMap((scope) => withScope.get(scope) ?? []),
      ...own.flatMap((scope) => within.get(scope) ?? []),
    ]);
    addTo(withScope, own, claim);
    addTo(within, wider, claim);
    return [...earlier]
      .filter((other) => !areRelated(claim, other))
      .map((other): Wait => {
        const shared = other.scope.find((scope) => scopesOverlap([scope], claim.scope));
        return {
          claim: claim.id,
          holder: other.id,
          cause: 'overlap',
          holds: shared ?? other.row.scope,
        };
      });
  });
}

/** A lock on a file in the claim's scope. A scope that is a label holds no file. */
function lockWaits(brain: Brain): Wait[] {
  if (generationOf(brain).scopesAreLabels) return [];
  const byScope = new Map<string, Claim[]>();
  for (const claim of activeClaimsOf(brain)) addTo(byScope, claim.scope.map(scopePath), claim);
  return heldLocksOf(brain)
    .filter(({ hidden }) => !hidden)
    .flatMap(({ target, holder }) =>
      enclosing(scopePath(target))
        .flatMap((scope) => byScope.get(scope) ?? [])
        .filter(({ row }) => holder !== row.agent && holder !== row.opened_by)
        .map(({ id }): Wait => ({ claim: id, holder, cause: 'lock', holds: target })),
    );
}

/** What sessions say themselves: in a BLOCKED_ON signal, or in `live-states.md`. */
function statedWaits(brain: Brain): Wait[] {
  const unended = new Set(unendedClaimsOf(brain).map(({ id }) => id));
  const locks = new Map(heldLocksOf(brain).map((lock) => [lock.target.normalize('NFC'), lock]));
  const wordsIn = (text: string) =>
    text.normalize('NFC').match(/[\p{L}\p{N}_](?:[\p{L}\p{N}_./-]*[\p{L}\p{N}_])?/gu) ?? [];
  const onLocksIn = (claim: string, text: string) =>
    wordsIn(text)
      .flatMap((word) => locks.get(word) ?? [])
      .map(({ holder, target }): Wait => ({ claim, holder, cause: 'lock', holds: target }));
  function on(claim: string, name: string, cause: Wait['cause']): Wait[] {
    const holder = withoutMachine(name);
    return unended.has(holder) ? [{ claim, holder, cause }] : [];
  }
  // A session may sign as `<its id>@<machine>`.
  const withoutMachine = (name: string) => (unended.has(name) ? name : name.replace(/@.*/, ''));

  const signalled = pendingSignalsOf(brain)
    .filter(({ type }) => type?.toUpperCase() === 'BLOCKED_ON')
    .flatMap(({ from_sess = '', to_sess = '', payload = '' }) => {
      const claim = withoutMachine(from_sess);
      return [...onLocksIn(claim, payload), ...on(claim, to_sess, 'signal')];
    });
  const said = [...liveStatesOf(brain).values()].flatMap(({ id, status, needs, blocking }) => {
    if (status === 'closed') return [];
    const needed = (status === 'blocked' && needs) || '';
    return [
      ...onLocksIn(id, needed),
      ...wordsIn(needed).flatMap((word) => on(id, word, 'said')),
      ...blocking.flatMap((other) => on(withoutMachine(other), id, 'said')),
    ];
  });
  return [...signalled, ...said];
}

/** What each active claim waits for, by its id. One holder counts once, for its most concrete cause. */
export const waitsOf = derive((brain) => {
  const active = new Set(activeClaimsOf(brain).map(({ id }) => id));
  const stated = statedWaits(brain);
  const all = [
    ...lockWaits(brain),
    ...stated.filter(({ cause }) => cause === 'lock'),
    ...overlapWaits(brain),
    ...stated,
  ].filter(({ claim, holder }) => active.has(claim) && holder !== claim);
  const pairOf = (claim: string, holder: string) => `${claim}\n${holder}`;
  // Having come first is no reason to hold up a claim whose lock one waits for, or that one says one waits for.
  const definite = new Set(
    all
      .filter(({ cause }) => cause !== 'overlap')
      .map(({ claim, holder }) => pairOf(claim, holder)),
  );
  const kept = all.filter(
    ({ claim, holder, cause }) => cause !== 'overlap' || !definite.has(pairOf(holder, claim)),
  );
  const byPair = groupBy(kept, ({ claim, holder }) => pairOf(claim, holder));
  const distinct = [...byPair.values()].flatMap((waits) => waits.slice(0, 1));
  return groupBy(distinct, ({ claim }) => claim);
});

export function blockersOf(brain: Brain, id: string): string[] {
  return (waitsOf(brain).get(id) ?? [])
    .map(({ holder }) => holder)
    .filter((holder) => brain.claims().get(holder))
    .slice(0, MOST_HOLDERS);
}

export function waitSentence(
  { claim, holder: id, cause, holds }: Wait,
  standing: HolderView['standing'],
): Text {
  if (standing === 'ended') return say('claims.blocked-by-leftover-lock', { claim, id, holds });
  if (standing === 'stale') {
    return holds
      ? say('claims.blocked-by-stale-lock', { claim, id, holds })
      : say('claims.blocked-by-stale', { claim, id });
  }
  return {
    lock: say('claims.blocked-by-lock', { claim, id, holds }),
    overlap: say('claims.blocked-by-overlap', { claim, id, holds }),
    signal: say('claims.blocked-by-signal', { claim, id }),
    said: say('claims.blocked-by-live-state', { claim, id }),
  }[cause];
}
