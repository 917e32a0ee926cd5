import { wordsOf } from '@/lib/base/text/slips';
import {
  entriesOf,
  entryOf,
  flagAt,
  get,
  itemsOf,
  keysOf,
  textAt,
  textsAt,
  textsIn,
  toData,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { limits } from '@/lib/contract/limits';
import { oneOf, say } from '@/lib/contract/message';
import { MODEL_NAME, workerNameSchema } from '@/lib/contract/worker';
import { zoneLike } from '../scope-marks';
import { defaultTitle, type FanOut, type Outcome, type Step } from './definition';
import { parseSeconds, type Fields } from './fields';
import { meansDeploy } from './guards';

/** The keys that decide who does a step, and on what terms. */
export const STEP_TERMS = [
  'type',
  'scope',
  'agents',
  'agent',
  'spawn',
  'gate',
  'timeout',
  'retries',
  'external',
  'irreversible',
  'review',
  'on_verdict',
];
const STEP_KEYS = [...STEP_TERMS, 'step', 'story_angle', 'on_return', 'concurrency'];
const KNOWN_KEYS = new Set([...STEP_KEYS, 'title', 'items']);

function readType(fields: Fields, node: YamlNode): string | undefined {
  return fields.read(node, 'type', say('workflows.expected-step-type'), () => {
    const [text, ...more] = textsIn(get(node, 'type'));
    if (text === undefined || more.length > 0) return undefined;
    const type = text.toLowerCase().replace(/^[^\p{L}\p{N}{]+|[\s.,;:!"'”’»]{1,9}$/gu, '');
    return meansDeploy(type) && wordsOf(type).length === 1 ? 'deploy' : type;
  });
}

function readZone(scope: YamlNode | undefined): string | undefined {
  const zone = textsIn(get(scope, 'zone'))[0]?.toLowerCase();
  return zone && (zoneLike(zone) ?? zone);
}

function checkShape(fields: Fields, node: YamlNode): void {
  fields.checkKeys(node, STEP_KEYS);
  fields.checkKeys(get(node, 'scope'), ['zone', 'files']);
  const loose = keysOf(node).size > 0 ? itemsOf(node)[0] : undefined;
  if (loose) fields.error(loose.line, say('workflows.value-without-key'));
}

function readStep(fields: Fields, node: YamlNode, id: string): Step {
  checkShape(fields, node);
  const type = readType(fields, node);
  const scope = get(node, 'scope');
  const verdicts = [...keysOf(get(node, 'on_verdict'))];
  const details = [...keysOf(node)].filter(([key]) => !KNOWN_KEYS.has(key.toLowerCase()));
  const external = [fields.flag(node, 'external'), fields.flag(node, 'irreversible')];
  return {
    id,
    title: textAt(node, 'story_angle') ?? textAt(node, 'title') ?? defaultTitle(id),
    type,
    scope: keysOf(scope).size > 0 ? textsAt(scope, 'files') : textsAt(scope),
    zone: readZone(scope),
    agents: ['agents', 'agent', 'spawn'].flatMap((key) => textsAt(node, key)),
    gate: fields.choice(node, 'gate', ['0-failures', 'human', 'never']),
    timeoutSeconds: fields.duration(node, 'timeout'),
    retries: fields.count(node, 'retries', 0, 20),
    worker: workerNameSchema.safeParse(textAt(node, 'worker')).data,
    // These three stay among the details too, for a worker that takes no terms.
    model: textAt(node, 'model')?.match(MODEL_NAME)?.[0],
    turns: fields.leniently(
      () => fields.count(node, 'turns', 1, 10_000) ?? fields.count(node, 'max_turns', 1, 10_000),
    ),
    budgetUsd: fields.leniently(() => fields.dollars(node, 'budget')),
    // A deploy is external whatever the file says.
    external: meansDeploy(type ?? '') || external.includes(true) || undefined,
    review: fields.flag(node, 'review'),
    onVerdict: fields.read(node, 'on_verdict', say('workflows.expected-verdicts'), () =>
      verdicts.length > 0
        ? Object.fromEntries(
            verdicts.map(([verdict, entry]) => [verdict.toUpperCase(), textAt(entry.node) ?? '']),
          )
        : undefined,
    ),
    details:
      details.length > 0
        ? Object.fromEntries(details.map(([key, entry]) => [key, toData(entry.node)]))
        : undefined,
  };
}

function checkCount(
  fields: Fields,
  count: number,
  noun: 'step' | 'item',
  line: number | undefined,
): void {
  if (count === 0) fields.error(line, say('workflows.list-empty', { noun }));
  if (count > limits.runItems) {
    fields.error(line, say('workflows.run-too-long', { most: limits.runItems, noun }));
  }
}

/** Whether an item looks like the rest of the step above it, cut off by a dash too many. */
function isSplitOff(node: YamlNode, above: YamlNode | undefined): boolean {
  if (!above || get(node, 'step')) return false;
  const keys = [...keysOf(node).keys()];
  const isGuard = (key: string) => /^(gate|external|irreversible|review)$/i.test(key);
  if (keys.length > 0 && keys.every(isGuard)) return true;
  const repeatsKey = keys.some((key) => get(above, key));
  return !!get(above, 'step') && !repeatsKey && keys.some((key) => STEP_TERMS.includes(key));
}

export function readChain(fields: Fields, root: YamlNode): Step[] {
  const items = itemsOf(get(root, 'chain'));
  checkCount(fields, items.length, 'step', entryOf(root, 'chain')?.line);
  const stray = entriesOf(get(root, 'chain')).find(({ key }) => key !== undefined);
  if (stray && items.length > 0) fields.error(stray.line, say('workflows.key-outside-step'));

  const steps = items.map(({ node, line }, index) => {
    if (keysOf(node).size === 0) fields.error(line, say('workflows.step-without-keys'));
    if (isSplitOff(node, items[index - 1]?.node)) fields.error(line, say('workflows.stray-dash'));
    return readStep(fields, node, textAt(node, 'step') ?? String(index + 1));
  });
  const positions = new Map(steps.map(({ id }, index) => [id, index]));
  for (const [index, { id, onVerdict }] of steps.entries()) {
    const item = items[index];
    if (positions.get(id) !== index)
      fields.error(item?.line, say('workflows.duplicate-step', { id }));
    for (const [verdict, target] of Object.entries(onVerdict ?? {})) {
      if (positions.has(target)) continue;
      fields.error(
        entryOf(item?.node, 'on_verdict')?.line,
        say('workflows.verdict-target-missing', { verdict, target }),
      );
    }
  }
  return steps;
}

const OUTCOME_WORDS: [RegExp, Outcome][] = [
  [/escalat/i, 'escalate'],
  [/stop|abort|halt/i, 'stop'],
  [/next|continue|skip/i, 'next'],
];

export function readFanOut(fields: Fields, root: YamlNode, node: YamlNode): FanOut {
  const items = textsAt(node, 'items');
  checkCount(fields, items.length, 'item', entryOf(node, 'items')?.line ?? node.line);
  const onReturn = get(node, 'on_return') ?? get(root, 'on_return');
  for (const { key = '', line } of entriesOf(onReturn)) {
    if (!/^(success|fail|error)$/i.test(key))
      fields.error(line, say('workflows.on-return-key-invalid'));
  }
  if (textAt(onReturn)) fields.error(onReturn?.line, say('workflows.on-return-invalid'));
  const outcome = (key: string) =>
    fields.read(
      onReturn,
      key,
      oneOf(['next_item', 'ESCALATE', 'stop']),
      () =>
        OUTCOME_WORDS.find(([pattern]) =>
          pattern.test(JSON.stringify(toData(get(onReturn, key)))),
        )?.[1],
    );
  const step = readStep(fields, node, '{{item}}');
  if (step.onVerdict)
    fields.error(entryOf(node, 'on_verdict')?.line, say('workflows.on-verdict-needs-chain'));
  const onEscalate = get(root, 'on_escalate') ?? get(node, 'on_escalate');
  fields.checkKeys(onEscalate, ['notify', 'wait']);
  const wait = fields.read(
    onEscalate,
    'wait',
    say('workflows.expected-switch-or-duration'),
    () => flagAt(onEscalate, 'wait') ?? parseSeconds(textAt(onEscalate, 'wait')),
  );
  return {
    items,
    step: {
      ...step,
      title: step.title === defaultTitle('{{item}}') ? '{{item}}' : step.title,
      agents: [...step.agents, ...textsAt(node, 'spawn', 'agent')],
    },
    onReturn: {
      success: outcome('success') ?? 'next',
      fail: outcome('fail') ?? 'next',
      error: outcome('error') ?? 'escalate',
    },
    wait: wait !== false,
    waitSeconds: typeof wait === 'number' ? wait : undefined,
    notify: textsAt(onEscalate, 'notify'),
  };
}
