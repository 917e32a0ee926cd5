import {
  entriesOf,
  entryOf,
  flagAt,
  get,
  itemsOf,
  keysOf,
  textAt,
  textsAt,
  toData,
  wordAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { limits } from '@/lib/contract/limits';
import type { FanOut, Outcome, Step } from './definition';
import { parseDuration, type Fields } from './fields';

const KNOWN_KEYS =
  /^(step|type|scope|story_angle|title|agents?|spawn|gate|timeout|retries|external|irreversible|review|on_verdict|items|on_return|concurrency)$/i;

function readStep(fields: Fields, node: YamlNode, id: string): Step {
  const type = wordAt(node, 'type');
  const scope = get(node, 'scope');
  const verdicts = [...keysOf(get(node, 'on_verdict'))];
  const details = [...keysOf(node)].filter(([key]) => !KNOWN_KEYS.test(key));
  const external = [fields.flag(node, 'external'), fields.flag(node, 'irreversible')];
  return {
    id,
    title: textAt(node, 'story_angle') ?? textAt(node, 'title') ?? `Step ${id}`,
    type,
    scope: keysOf(scope).size > 0 ? textsAt(scope, 'files') : textsAt(scope),
    zone: wordAt(scope, 'zone'),
    agents: ['agents', 'agent', 'spawn'].flatMap((key) => textsAt(node, key)),
    gate: fields.choice(node, 'gate', ['0-failures', 'human', 'never']),
    timeoutSeconds: fields.duration(node, 'timeout'),
    retries: fields.count(node, 'retries', 0, 20),
    // A deploy is external whatever the file says.
    external: type === 'deploy' || external.includes(true) || undefined,
    review: fields.flag(node, 'review'),
    onVerdict: fields.read(
      node,
      'on_verdict',
      'verdicts with their steps, as {GO: 4, REDO: 1}',
      () =>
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

function checkCount(fields: Fields, count: number, noun: string, line: number | undefined): void {
  if (count === 0) fields.error(line, `This needs a list with at least one ${noun}.`);
  if (count > limits.runItems) {
    fields.error(
      line,
      `A run is limited to ${limits.runItems.toLocaleString('en')} ${noun}s. Split the workflow.`,
    );
  }
}

export function readChain(fields: Fields, root: YamlNode): Step[] {
  const items = itemsOf(get(root, 'chain'));
  checkCount(fields, items.length, 'step', entryOf(root, 'chain')?.line);
  const stray = entriesOf(get(root, 'chain')).find(({ key }) => key !== undefined);
  if (stray && items.length > 0)
    fields.error(stray.line, 'This key belongs to no step. Indent it under one.');

  const steps = items.map(({ node, line }, index) => {
    if (keysOf(node).size === 0)
      fields.error(line, 'A step needs keys, such as step, type and story_angle.');
    return readStep(fields, node, textAt(node, 'step') ?? String(index + 1));
  });
  const positions = new Map(steps.map(({ id }, index) => [id, index]));
  for (const [index, { id, onVerdict }] of steps.entries()) {
    const item = items[index];
    if (positions.get(id) !== index)
      fields.error(item?.line, `Two steps are numbered ${id}. Renumber one.`);
    for (const [verdict, target] of Object.entries(onVerdict ?? {})) {
      if (positions.has(target)) continue;
      fields.error(
        entryOf(item?.node, 'on_verdict')?.line,
        `${verdict} leads to step "${target}", which does not exist.`,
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
  const outcome = (key: string) =>
    fields.read(
      onReturn,
      key,
      'next_item, ESCALATE or stop',
      () =>
        OUTCOME_WORDS.find(([pattern]) =>
          pattern.test(JSON.stringify(toData(get(onReturn, key)))),
        )?.[1],
    );
  const step = readStep(fields, node, '{{item}}');
  if (step.onVerdict)
    fields.error(
      entryOf(node, 'on_verdict')?.line,
      'on_verdict needs a chain. Use on_return here.',
    );
  const onEscalate = get(root, 'on_escalate');
  return {
    items,
    step: {
      ...step,
      title: step.title === 'Step {{item}}' ? '{{item}}' : step.title,
      agents: [...step.agents, ...textsAt(node, 'spawn', 'agent')],
    },
    onReturn: {
      success: outcome('success') ?? 'next',
      fail: outcome('fail') ?? 'next',
      error: outcome('error') ?? 'escalate',
    },
    wait: flagAt(onEscalate, 'wait') ?? true,
    waitSeconds:
      flagAt(onEscalate, 'wait') === undefined
        ? parseDuration(textAt(onEscalate, 'wait'))
        : undefined,
    notify: textsAt(onEscalate, 'notify'),
  };
}
