import { scatter, type Link } from './topology';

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
  return links
    .map((link) => ({
      link,
      rank: scatter(`${link.edge.from} ${link.edge.to}`) - (link.edge.enabled ? 0 : 0.1),
    }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, budget)
    .map(({ link }) => link);
}
