import type { Brain } from '@/lib/brain/brain';
import { Refusal } from '@/lib/contract/errors';
import { reaches, tierNamed, tiersOf } from '@/lib/gates/tiers';
import type { Viewer } from '@/lib/policy/viewer';

const PROACTIVE_TIER = 'pro';

export type Feature = 'Briefings' | 'Telegram' | 'Distillation';

/** The tier that a feature needs and the viewer lacks, in a sentence. */
export function lockOn(brain: Brain, { tier }: Viewer, feature: Feature): string | undefined {
  if (tier === undefined) return undefined;
  const unlocks = (id: string) =>
    feature === 'Distillation'
      ? tierNamed(brain, id)?.distillation
      : reaches(brain, id, PROACTIVE_TIER);
  if (unlocks(tier)) return undefined;
  const needed = tiersOf(brain).find(({ id }) => unlocks(id))?.id;
  const verb = feature === 'Briefings' ? 'need' : 'needs';
  return `${feature} ${verb} ${needed ? `the ${needed} tier or above` : 'a tier that has it'}, and this is the ${tier} tier.`;
}

export function checkUnlocked(brain: Brain, viewer: Viewer, feature: Feature): void {
  const lock = lockOn(brain, viewer, feature);
  if (lock) throw new Refusal('forbidden', lock);
}

/** Telegram acts as the owner, but only at a tier that has it. */
export function checkChannel(brain: Brain, viewer: Viewer): void {
  if (viewer.principal.viaTelegram) checkUnlocked(brain, viewer, 'Telegram');
}
