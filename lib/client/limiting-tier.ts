import type { Overview } from '@/lib/contract/views/overview';

/** The viewer's tier, if it keeps something from them. No tier limits the owner, nor does the highest. */
export function limitingTier({ view, tier, tiers }: Overview): string | null {
  return view === 'owner' || tier === tiers.at(-1) ? null : tier;
}
