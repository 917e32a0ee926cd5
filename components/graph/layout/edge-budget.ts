import type { Link } from './topology';

/** Lines are nearly all the cost of a large frame, and past this many they only hide each other. */
export const EDGE_BUDGET = 1000;

/** Over budget, hub spokes go first; then the same sample of peer routes is kept from one update to the next. */
export function withinBudget(links: Link[], budget = EDGE_BUDGET): Link[] {
  if (links.length <= budget) return links;
  return sample(
    links.filter((link) => !link.spoke),
    budget,
  );
}

export function sample(links: Link[], budget = EDGE_BUDGET): Link[] {
  if (links.length <= budget) return links;
  // A typed array sorts without calling back, which makes finding the cut far cheaper than ranking.
  const ranks = new Float64Array(links.map(rankOf));
  const cut = ranks.toSorted()[budget] ?? Infinity;
  return links.filter((_, index) => (ranks[index] ?? cut) < cut);
}

/** A fraction drawn from both ends. Routes that are off come a little earlier. */
function rankOf({ from, to, edge }: Link): number {
  const mixed = from.lot * 7919 + to.lot * 104_729;
  return mixed - Math.floor(mixed) - (edge.enabled ? 0 : 0.1);
}
