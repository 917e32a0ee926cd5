import type { Viewer } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { reaches, tierDistils, tierIdsOf } from '@/lib/brain/public-facts';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';

const PROACTIVE_TIER = 'pro';

type TieredFeature = 'briefings' | 'telegram' | 'distillation';

/** The tier that a feature needs and the viewer lacks, in a sentence. */
export function tierLimit(
  brain: Brain,
  { tier }: Viewer,
  feature: TieredFeature,
): Text | undefined {
  if (tier === undefined) return undefined;
  const unlocks = (id: string) =>
    feature === 'distillation' ? tierDistils(brain, id) : reaches(brain, id, PROACTIVE_TIER);
  if (unlocks(tier)) return undefined;
  const needed = tierIdsOf(brain).find(unlocks);
  return say('gates.tier-limit', { feature, hasNeeded: !!needed, needed, tier });
}

export function checkTier(brain: Brain, viewer: Viewer, feature: TieredFeature): void {
  const lock = tierLimit(brain, viewer, feature);
  if (lock) throw new Refusal('forbidden', lock);
}

/** Telegram acts as the owner, but only at a tier that has it. */
export function checkChannel(brain: Brain, viewer: Viewer): void {
  if (viewer.principal.viaTelegram) checkTier(brain, viewer, 'telegram');
}
