import { Refusal } from '@/lib/contract/errors';
import type { Agent } from './agent';
import type { Brain, BrainFile } from './brain';
import { readKernelVersion } from './compose';
import { CONFIG_FILE, readConfig, readSwitch } from './config';
import { yamlFile } from './documents';
import { readGeneration } from './generation';
import { readLayer0 } from './layer0';
import { readLevels } from './levels';
import { readPostures } from './postures';
import { readStatedDescription } from './roster';
import {
  lowestTierFor,
  namesTier,
  readActiveTier,
  readTierIds,
  tierNamed,
  tierReaches,
  tierUnlocks,
} from './tiers';
import { unfiltered } from './unfiltered';

/**
 * The facts that anyone may know, although they come from files that a viewer may not read. This is
 * the whole list: everything else in `lib/brain` reads the brain that it is given.
 */
function publicFact<Rest extends unknown[], T>(read: (whole: Brain, ...rest: Rest) => T) {
  return (brain: Brain, ...rest: Rest): T => read(unfiltered(brain), ...rest);
}

export const generationOf = publicFact(readGeneration);
export const layer0Of = publicFact(readLayer0);
export const levelsOf = publicFact(readLevels);
export const posturesOf = publicFact(readPostures);
export const kernelVersionOf = publicFact(readKernelVersion);
export const tierIdsOf = publicFact(readTierIds);
export const tierIdNamed = publicFact(
  (whole, name: string | undefined) => tierNamed(whole, name)?.id,
);
export const isTierName = publicFact(namesTier);
export const activeTierOf = publicFact(readActiveTier);
export const unlocks = publicFact(tierUnlocks);
export const reaches = publicFact(tierReaches);
export const tierDistils = publicFact((whole, id: string) => tierNamed(whole, id)?.distillation);
export const tierOfAgent = publicFact(lowestTierFor);
export const configOf = publicFact(readConfig);
export const configChangedAt = publicFact((whole) => yamlFile(whole, CONFIG_FILE)?.modifiedAt);
export const isSwitchedOn = publicFact(readSwitch);
export const localModelOf = publicFact((whole) => whole.host().settings.ollamaModel);
export const statedDescription = publicFact(readStatedDescription);
export const describeAgent = publicFact(
  (whole, agent: Agent) => readStatedDescription(whole, agent) || agent.opening,
);

export function focusFile(brain: Brain): BrainFile | undefined {
  return generationOf(brain).focusFiles.flatMap((path) => brain.file(path) ?? [])[0];
}

export function checkNotHalted(brain: Brain): void {
  const { halt } = layer0Of(brain);
  if (halt) throw new Refusal('halted', halt);
}

export function nowFile(brain: Brain): BrainFile | undefined {
  return brain.file('now.md') ?? brain.file('brain/now.md');
}
