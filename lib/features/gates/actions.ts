import { z } from 'zod';
import type { Planner } from '@/lib/access/feature';
import type { WriteContext } from '@/lib/access/viewer';
import { nodeAt, setValue } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { entriesOf, get, keysOf } from '@/lib/base/yaml/tree';
import type { Brain } from '@/lib/brain/brain';
import { activeInstancePath, composeOf, LOCAL_COMPOSE_FILE } from '@/lib/brain/compose';
import { yamlFile } from '@/lib/brain/documents';
import { checkRevision, inform, type Plan } from '@/lib/brain/plan';
import { activeTierOf } from '@/lib/brain/public-facts';
import { rosterOf } from '@/lib/brain/roster';
import { tierNamed, tiersOf, type Tier } from '@/lib/brain/tiers';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { parseInput } from '@/lib/contract/parse';
import { invalid } from '@/lib/contract/refusals';
import { failsWith } from '@/lib/contract/schema-errors';
import type { ActionOf } from '@/lib/contract/write';
import { setExtends, setGrant } from './edit-compose';

function requireTier(brain: Brain, name: string): Tier {
  const tier = tierNamed(brain, name);
  if (tier) return tier;
  const known = tiersOf(brain).map(({ id }) => id);
  const remedy =
    known.length > 0 ? say('gates.use', { known: known.join(', ') }) : say('gates.no-tier-to-name');
  throw new Refusal('not_found', say('gates.unknown-tier', { name, remedy }));
}

function editField(
  brain: Brain,
  text: string,
  tier: Tier,
  { field, value }: ActionOf<'gates.set'>,
): string {
  const { key } = tier.written;
  const checked = <T>(schema: z.ZodType<T>) =>
    parseInput(z.object({ value: schema }), { value }).value as T;
  const path = ['feature_sets', key, field];
  if (field === 'coach_level') return setValue(text, path, checked(z.enum(['boot', 'full', 'L2'])));
  if (field === 'distillation') return setValue(text, path, checked(z.boolean()));
  if (field === 'description') return setValue(text, path, checked(z.string()));
  if (field === 'extends') {
    const parent = checked(z.string().nullable());
    return setExtends(text, key, parent ? requireTier(brain, parent).written.key : null);
  }
  const names = checked(
    z.union([z.literal('*'), z.array(z.string())], failsWith(say('gates.grant-list-expected'))),
  );
  if (names === '*' || names.includes('*')) return setGrant(text, key, field, '*');
  const listed = new Set(tier.written[field].names.map((name) => name.text));
  const unknown =
    field === 'agents' && names.find((name) => !listed.has(name) && !rosterOf(brain).find(name));
  if (unknown) throw invalid('gates.unknown-agent', { unknown });
  return setGrant(text, key, field, names);
}

export const planGates: Planner<'gates.set'> = ({ brain }, action) => {
  const tier = requireTier(brain, action.tier);
  const { file } = composeOf(brain);
  if (!file) throw new Refusal('not_found', say('gates.compose-missing'));
  checkRevision(file.path, file, action.revision);
  const { field, value } = action;
  return {
    summary: Array.isArray(value)
      ? say('gates.changed-list', { field, id: tier.id })
      : value === null || value === undefined
        ? say('gates.grant-cleared', { field, id: tier.id })
        : say('gates.set-field', { field, id: tier.id, value }),
    edits: [{ path: file.path, text: editField(brain, file.text, tier, action) }],
  };
};

function withTier(original: string, tier: string): string {
  const { root } = parseYaml(original);
  let text = original;
  let instance = activeInstancePath(root);
  if (!instance) {
    const [first] = entriesOf(get(root, 'instances'));
    instance = ['instances', first ? (first.key ?? 0) : 'main'];
    text = setValue(text, [...instance, 'active'], true);
  }
  const path = [...instance, 'feature_set'];
  return setValue(text, keysOf(nodeAt(text, path)).size > 0 ? [...path, 'tier'] : path, tier);
}

/** Changes one value of the secret machine file, and so is the one action that may write it. */
export function planTier({ brain }: WriteContext, action: { tier: string }): Plan {
  const to = requireTier(brain, action.tier).id;
  const from = activeTierOf(brain) ?? to;
  const summary = say('gates.active-tier-changed', { from, to });
  if (from === to) return { summary: say('gates.tier-already-active', { to }) };
  const file = yamlFile(brain, LOCAL_COMPOSE_FILE);
  const path = file?.path ?? `${LOCAL_COMPOSE_FILE}.yml`;
  return {
    summary,
    edits: [{ path, text: withTier(file?.text ?? '', to), privileged: true }],
    tier: { path, from, to },
    effects: [inform(say('gates.effect-active-tier', { to }))],
  };
}
