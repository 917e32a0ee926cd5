import { z } from 'zod';
import { meantBy, wordsOf } from '@/lib/base/text/slips';
import { simplify } from '@/lib/base/text/spelling';
import {
  entriesOf,
  entryOf,
  get,
  itemsOf,
  keysOf,
  numberAt,
  textAt,
  textsAt,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import { lastActionSchema, ruleKindSchema } from '@/lib/contract/oversight';
import type { Brain } from '../brain';
import { derive } from '../derive';
import { documentOf, syntaxDiagnostics, yamlFile } from '../documents';
import type { Step } from './definition';
import { Fields } from './fields';
import { meansDeploy } from './guards';

/** Who is asked, for how long, and what follows. A question keeps the one that it was opened with. */
export const ladderSchema = z.object({
  levels: z.array(z.object({ approvers: z.array(z.string()), seconds: z.number().optional() })),
  /** After the last level. No choice approves: silence is never a yes. */
  exhausted: z.enum(['expire', 'suspend']),
  acknowledgeResets: z.boolean(),
});

export type Ladder = z.infer<typeof ladderSchema>;

export function simpleLadder(approvers: string[] = [], seconds?: number): Ladder {
  return { levels: [{ approvers, seconds }], exhausted: 'expire', acknowledgeResets: false };
}

const LAST_ACTIONS = lastActionSchema.options;

const OWNER = ['owner'];
const RULE_KEYS = [
  'operation_pattern',
  'interaction_type',
  'approver',
  'priority',
  'timeout_action',
  'timeout_seconds',
];
const APPROVER_KEYS = ['user_id', 'group_id', 'chain_id'];
const CHAIN_KEYS = ['chain_id', 'levels', 'exhausted_action', 'acknowledge_resets_timer'];

const withItems = (node: YamlNode | undefined) => [node, ...itemsOf(node).map((item) => item.node)];

/** Names in any form: one, a list, or `{user_id}`. */
export function namesIn(node: YamlNode | undefined): string[] {
  return withItems(node).flatMap((each) =>
    each?.kind === 'scalar'
      ? textsAt(each)
      : [...textsAt(each, 'user_id'), ...textsAt(each, 'group_id')],
  );
}

/** If none can be read, only the owner decides. */
function approversIn(fields: Fields, node: YamlNode | undefined, line: number): string[] {
  for (const each of withItems(node)) fields.checkKeys(each, APPROVER_KEYS);
  const names = namesIn(node);
  if (names.length > 0) return names;
  fields.error(line, say('workflows.approver-unreadable'));
  return OWNER;
}

/** The items of one of the two files, and whether a mistake may have dropped or changed any. */
function readYaml(brain: Brain, name: string, listKey: string, itemKeys: string[]) {
  const file = yamlFile(brain, `ambient/${name}`);
  const fields = new Fields(file?.path ?? '', 'invalid_oversight');
  if (!file) return { fields, items: [], damaged: false };
  const document = documentOf(file);
  const { root, problems } = document;
  const list = get(root, listKey) ?? root;
  const items = itemsOf(list);
  const holdsItems = (node: YamlNode) => itemsOf(node).some((item) => keysOf(item.node).size > 0);

  fields.checkKeys(root, [listKey]);
  for (const { key, node, line } of entriesOf(root)) {
    const astray = itemKeys.includes(key ?? '') || (list === root && key && holdsItems(node));
    if (astray) fields.error(line, say('workflows.key-belongs-in-list', { key, listKey }));
  }
  const isList = list === root ? root?.kind !== 'scalar' : keysOf(list).size === 0 && !textAt(list);
  if (list && !isList) fields.error(list.line, say('workflows.list-expected', { listKey }));
  for (const { node, line } of items) {
    fields.checkKeys(node, itemKeys);
    if (itemsOf(node).length > 0) fields.error(line, say('workflows.value-without-key'));
  }
  const damaged =
    !!file.problem || problems.some(({ harmless }) => !harmless) || fields.diagnostics.length > 0;
  fields.diagnostics.push(...syntaxDiagnostics(file, document));
  return { fields, items, damaged };
}

function readChains(brain: Brain) {
  const { fields, items, damaged } = readYaml(brain, 'escalation-chains', 'chains', CHAIN_KEYS);
  const chains = new Map<string | undefined, Ladder>();
  for (const { node, line } of items) {
    const levels = itemsOf(get(node, 'levels')).map((level) => {
      fields.checkKeys(level.node, ['approvers', 'timeout_seconds']);
      return {
        approvers: approversIn(fields, get(level.node, 'approvers'), level.line),
        seconds: fields.duration(level.node, 'timeout_seconds'),
      };
    });
    const exhausted =
      fields.choice(node, 'exhausted_action', LAST_ACTIONS) === 'SUSPEND' ? 'suspend' : 'expire';
    const acknowledgeResets = fields.flag(node, 'acknowledge_resets_timer') ?? false;
    const id = textAt(node, 'chain_id');
    if (levels.length === 0) fields.error(line, say('workflows.chain-level-required'));
    else if (chains.has(id)) {
      fields.error(line, say('workflows.duplicate-chain'));
      chains.set(id, simpleLadder(OWNER));
    } else chains.set(id, damaged ? simpleLadder(OWNER) : { levels, exhausted, acknowledgeResets });
  }
  return { chains, diagnostics: fields.diagnostics };
}

function ladderOf(fields: Fields, rule: YamlNode, chains: Map<string | undefined, Ladder>): Ladder {
  const seconds = fields.duration(rule, 'timeout_seconds');
  const action = fields.choice(rule, 'timeout_action', LAST_ACTIONS);
  const chainId = textAt(rule, 'approver', 'chain_id');
  const chain = chainId === undefined ? undefined : chains.get(chainId);
  if (chainId && !chain)
    fields.error(entryOf(rule, 'approver')?.line, say('workflows.rule-chain-unknown', { chainId }));

  const approver = entryOf(rule, 'approver') ?? entryOf(rule, 'approvers');
  const stray = APPROVER_KEYS.map((key) => entryOf(rule, key)).find(Boolean);
  if (stray)
    fields.error(stray.line, say('workflows.key-belongs-under-approver', { key: stray.key }));
  const named = approver ?? stray;
  const ladder =
    chain ?? simpleLadder(named ? approversIn(fields, approver?.node, named.line) : []);
  const levels = ladder.levels.map((level) => ({ ...level, seconds: level.seconds ?? seconds }));
  if (action === 'ESCALATE' && !chain) levels.push({ approvers: OWNER, seconds: undefined });
  if (action === undefined || action === 'ESCALATE') return { ...ladder, levels };
  return {
    ...ladder,
    levels: levels.slice(0, 1),
    exhausted: action === 'SUSPEND' ? 'suspend' : 'expire',
  };
}

/** `*` stands for any text. */
function matchesGlob(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of parts) {
    const found = at === -1 ? -1 : text.indexOf(part, at);
    at = found === -1 ? -1 : found + part.length;
  }
  return at !== -1 && text.length - last.length >= at && text.endsWith(last);
}

/** Patterns and operations are compared without regard to case, accents or the form of a path. */
function comparable(text: string): string {
  return simplify(text)
    .replace(/\p{Cf}|[“”«»‘’"]/gu, '')
    .replaceAll('\\', '/')
    .replace(/\s?:\s?(\.?\/)?/, ':')
    .replace(/[.;]$/, '')
    .trim();
}

function patternsOf(fields: Fields, rule: YamlNode, line: number): string[] {
  const patterns = textsAt(rule, 'operation_pattern').map(comparable);
  // A key that is indented too far, with no space after its colon, continues the line above.
  const runsOn = patterns.some((pattern) => RULE_KEYS.some((key) => pattern.includes(` ${key}`)));
  if (patterns.length > 0 && !runsOn) return patterns;
  fields.error(line, say('workflows.rule-pattern-missing'));
  return [];
}

export const oversightOf = derive((brain) => {
  const { chains, diagnostics } = readChains(brain);
  const { fields, items, damaged } = readYaml(brain, 'authorization-policy', 'rules', RULE_KEYS);
  const rules = items
    .map(({ node, line }) => ({
      patterns: patternsOf(fields, node, line),
      kind: fields.choice(node, 'interaction_type', ruleKindSchema.options) ?? 'authorization',
      priority:
        fields.read(node, 'priority', say('workflows.a-number'), () =>
          numberAt(node, 'priority'),
        ) ?? Number.MAX_SAFE_INTEGER,
      ladder: ladderOf(fields, node, chains),
    }))
    .sort((a, b) => a.priority - b.priority);
  // A policy that cannot be read may ask for anything, so it asks for everything.
  if (damaged || rules.some(({ patterns }) => patterns.length === 0)) {
    const ladder = simpleLadder(OWNER);
    rules.unshift({ patterns: ['*'], kind: 'authorization', priority: 0, ladder });
    fields.error(undefined, say('workflows.policy-unreadable'));
  }
  return { rules, diagnostics: [...diagnostics, ...fields.diagnostics] };
});

function covers(pattern: string, workflow: string, { id, type = 'step', scope }: Step): boolean {
  const places = (scope.length > 0 ? scope : ['']).flatMap((path) => [
    path,
    path.replace(/\/$/, ''),
  ]);
  // A slip in the type, in the rule or in the step, must not let the step through.
  const [ruleType = ''] = pattern.split(':');
  const isSlip =
    !!(meantBy(type, [ruleType]) ?? meantBy(ruleType, [type])) ||
    (meansDeploy(type) && meansDeploy(ruleType) && wordsOf(ruleType).length === 1);
  const types = isSlip ? [type, ruleType] : [type];
  return [
    `${workflow}:${id}`,
    ...types,
    ...places.flatMap((place) => [...types, `gate_${id}`].map((name) => `${name}:${place}`)),
  ].some((operation) => matchesGlob(pattern, comparable(operation)));
}

/** The ladder of the first rule of the authorization policy that covers this step. */
export function ruleFor(
  brain: Brain,
  kind: string,
  workflow: string,
  step: Step,
): Ladder | undefined {
  return oversightOf(brain).rules.find(
    (rule) =>
      rule.kind === kind && rule.patterns.some((pattern) => covers(pattern, workflow, step)),
  )?.ladder;
}
