import type { Brain } from './brain';
import { composeOf, localComposeOf, type WrittenTier } from './compose';
import { derive } from './derive';
import { catalogOf, idFinderOf } from './roster';

export type GrantField = 'sessions' | 'agents';

export interface Unlocked {
  all: boolean;
  /** The tier below that has `*`, if one does. */
  allFrom: string | undefined;
  /** Each name, with the tier that lists it. */
  names: Map<string, string>;
}

export interface Tier {
  id: string;
  written: WrittenTier;
  coachLevel: string | undefined;
  distillation: boolean;
  sessions: Unlocked;
  agents: Unlocked;
}

const USUAL_ORDER = ['free', 'featured', 'pro', 'full'];

function findTier<T extends { id: string }>(tiers: readonly T[], name: string | undefined) {
  const id = name?.trim().toLowerCase();
  const exact = tiers.find((tier) => tier.id === id);
  return exact ?? (id === 'owner' ? tiers.find((tier) => tier.id === 'full') : undefined);
}

function parentsOf(tiers: readonly WrittenTier[], tier: WrittenTier, fields: GrantField[]) {
  const names = [...fields.map((field) => tier[field].extends), tier.extends];
  return names.flatMap((name) => findTier(tiers, name) ?? []);
}

/** The tier, then all that it inherits from, each once even in a cycle. */
function lineage(tiers: readonly WrittenTier[], tier: WrittenTier, fields: GrantField[]) {
  const found = new Set([tier]);
  for (const member of found)
    for (const parent of parentsOf(tiers, member, fields)) found.add(parent);
  return [...found];
}

export function tierInCycle(tiers: readonly WrittenTier[]): WrittenTier | undefined {
  const fields: GrantField[] = ['sessions', 'agents'];
  return tiers.find((tier) =>
    parentsOf(tiers, tier, fields).some((parent) => lineage(tiers, parent, fields).includes(tier)),
  );
}

/** Lowest first: in the file's order, except that a tier comes after those that it extends. */
export const tiersOf = derive((brain): Tier[] => {
  const written = composeOf(brain).tiers;
  const findAgent = idFinderOf(brain);

  function unlocked(tier: WrittenTier, field: GrantField): Unlocked {
    const line = lineage(written, tier, [field]);
    const names = new Map<string, string>();
    for (const member of line.toReversed()) {
      for (const { text } of member[field].names) {
        const name = field === 'agents' ? (findAgent(text)?.id ?? text) : text;
        if (!names.has(name)) names.set(name, member.id);
      }
    }
    const allFrom = line.slice(1).find((member) => member[field].all)?.id;
    return { all: line.some((member) => member[field].all), allFrom, names };
  }

  const ordered = new Set(
    written.flatMap((tier) => lineage(written, tier, ['sessions', 'agents']).reverse()),
  );
  return [...ordered].map((tier) => {
    const line = lineage(written, tier, []);
    return {
      id: tier.id,
      written: tier,
      coachLevel: line.find((member) => member.coachLevel)?.coachLevel,
      distillation: line.find((member) => member.distillation !== undefined)?.distillation ?? false,
      sessions: unlocked(tier, 'sessions'),
      agents: unlocked(tier, 'agents'),
    };
  });
});

export function tierNamed(brain: Brain, name: string | undefined): Tier | undefined {
  return findTier(tiersOf(brain), name);
}

/** Lowest first. */
export const readTierIds = derive((brain) => tiersOf(brain).map(({ id }) => id));

/** One of this brain's tiers, or one of CORTEX's usual ones, which has a known place among them. */
export function namesTier(brain: Brain, name: string): boolean {
  return name === 'owner' || USUAL_ORDER.includes(name) || !!tierNamed(brain, name);
}

/** Undefined in a brain with no tiers. */
export const readActiveTier = derive(
  (brain) => (tierNamed(brain, localComposeOf(brain).tier) ?? tiersOf(brain)[0])?.id,
);

export function grants(tier: Tier, field: GrantField, name: string): boolean {
  return tier[field].all || tier[field].names.has(name);
}

/** An undefined tier is the owner's, or that of a brain with no tiers: it unlocks everything. */
export function tierUnlocks(
  brain: Brain,
  tierId: string | undefined,
  field: GrantField,
  name: string,
) {
  if (tierId === undefined || readTierIds(brain).length === 0) return true;
  const tier = tierNamed(brain, tierId);
  return tier !== undefined && grants(tier, field, name);
}

/** Whether `tierId` is `required` or above. A usual tier that this brain lacks means the next up. */
export function tierReaches(brain: Brain, tierId: string | undefined, required: string): boolean {
  const tiers = tiersOf(brain);
  if (tierId === undefined || tiers.length === 0) return true;
  const usual = USUAL_ORDER.indexOf(required === 'owner' ? 'full' : required);
  const candidates = [required, ...(usual === -1 ? [] : USUAL_ORDER.slice(usual))];
  const needed = candidates.flatMap((name) => findTier(tiers, name) ?? [])[0] ?? tiers.at(-1);
  const held = findTier(tiers, tierId);
  return held !== undefined && needed !== undefined && tiers.indexOf(held) >= tiers.indexOf(needed);
}

/** The lowest tier that unlocks an agent. The catalogue speaks only in a brain with no tiers. */
export function lowestTierFor(brain: Brain, id: string): string | undefined {
  const tiers = tiersOf(brain);
  if (tiers.length > 0) return tiers.find((tier) => grants(tier, 'agents', id))?.id;
  const listed = catalogOf(brain).get(id)?.tier;
  return listed === 'owner' ? 'full' : listed;
}
