import {
  addItem,
  nodeAt,
  removeAt,
  setSource,
  setValue,
  type YamlPath,
} from '@/lib/base/yaml/edit';
import { spell, spellList, type Scalar } from '@/lib/base/yaml/spell';
import { addInBrackets, addLinesAfter, indentAt } from '@/lib/base/yaml/splice';
import { get, itemsOf } from '@/lib/base/yaml/tree';
import { namesIn } from '@/lib/brain/workflows/oversight';
import type { ChainForm, RuleForm } from '@/lib/contract/oversight';
import { chainsFile, policyFile } from './forms';

// All in English: this is YAML.

type Pair = [key: string, value: Scalar];

export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Null removes the key, which also clears a value that could not be read. */
function put(text: string, path: YamlPath, before: Scalar, after: Scalar): string {
  if (after === null) return removeAt(text, path);
  return before === after ? text : setValue(text, path, after);
}

/** Adds an item of one key, to which the others are then added by path. */
export function startItem(original: string, list: YamlPath, [key, value]: Pair): string {
  const found = nodeAt(original, list);
  const isEmptyBrackets = found?.kind === 'flow-list' && found.entries.length === 0;
  const text = isEmptyBrackets && list.length === 1 ? setSource(original, list, '') : original;
  const node = nodeAt(text, list);
  const source = `${key}: ${spell(value)}`;
  if (node?.kind === 'flow-list') return addInBrackets(text, node, `{ ${source} }`);
  const last = itemsOf(node).at(-1);
  if (last) return addLinesAfter(text, last.end, [`${indentAt(text, last.start)}- ${source}`]);
  const inBrackets = nodeAt(text, list.slice(0, -1))?.kind === 'flow-map';
  return inBrackets ? setSource(text, list, `[{ ${source} }]`) : addItem(text, list, source);
}

const user = (name: string) => `{ type: user, user_id: ${spell(name)} }`;

/** Renames, adds and removes people one by one where the file allows it, so that comments stay. */
function putNames(original: string, path: YamlPath, names: string[], asList: boolean): string {
  const node = nodeAt(original, path);
  if (isSame(namesIn(node), names) && !get(node, 'chain_id')) return original;
  const rename = (text: string, at: YamlPath, name: string) =>
    get(nodeAt(text, at), 'user_id')
      ? setValue(text, [...at, 'user_id'], name)
      : setSource(text, at, user(name));
  const [only = ''] = names;
  const items = itemsOf(node).map((item) => namesIn(item.node));
  if (items.length === 0 || items.some(({ length }) => length !== 1)) {
    if (names.length === 1 && namesIn(node).length === 1 && !get(node, 'chain_id'))
      return rename(original, path, only);
    const source = names.length === 1 && !asList ? user(only) : `[${names.map(user).join(', ')}]`;
    return setSource(original, path, source);
  }

  const held = items.flat();
  const added = names.filter((name) => !held.includes(name));
  const dropped = held.flatMap((name, index) => (names.includes(name) ? [] : [index]));
  let text = original;
  for (const name of added) {
    const index = dropped.shift();
    text =
      index === undefined ? addItem(text, path, user(name)) : rename(text, [...path, index], name);
  }
  return dropped.reduceRight((rest, index) => removeAt(rest, [...path, index]), text);
}

function putApprover(text: string, rule: YamlPath, before: RuleForm, after: RuleForm): string {
  const one = [...rule, 'approver'];
  const many = [...rule, 'approvers'];
  if (after.chain) {
    if (before.chain) return put(text, [...one, 'chain_id'], before.chain, after.chain);
    const source = `{ type: escalation_chain, chain_id: ${spell(after.chain)} }`;
    return removeAt(setSource(text, one, source), many);
  }
  if (after.approvers.length === 0) return removeAt(removeAt(text, one), many);
  const path = !nodeAt(text, one) && nodeAt(text, many) ? many : one;
  return putNames(text, path, after.approvers, false);
}

export function editRule(original: string, path: YamlPath, after: RuleForm): string {
  const before = policyFile.read(nodeAt(original, path));
  const at = (key: string) => [...path, key];
  const [only = '', ...others] = after.patterns;
  let text = original;
  if (!isSame(before.patterns, after.patterns)) {
    // A lone value is split at its commas when it is read.
    text =
      others.length > 0 || only.includes(',')
        ? setSource(text, at('operation_pattern'), spellList(after.patterns))
        : setValue(text, at('operation_pattern'), only);
  }
  text = put(text, at('rule_id'), before.id, after.id);
  text = put(text, at('priority'), before.priority, after.priority);
  const [was, now] = [before, after].map(({ kind }) => kind?.toUpperCase());
  text = put(text, at('interaction_type'), was ?? null, now ?? null);
  text = putApprover(text, path, before, after);
  text = put(text, at('timeout_action'), before.onTimeout, after.onTimeout);
  return put(text, at('timeout_seconds'), before.seconds, after.seconds);
}

export function editChain(original: string, path: YamlPath, after: ChainForm): string {
  const before = chainsFile.read(nodeAt(original, path));
  const levels = [...path, 'levels'];
  let text = put(original, [...path, 'chain_id'], before.id, after.id);
  let count = before.levels.length;
  const dropped = before.levels.flatMap((_, index) =>
    after.levels.some(({ from }) => from === index) ? [] : [index],
  );

  for (const [position, { from, approvers, seconds }] of after.levels.entries()) {
    if (from === null) text = startItem(text, levels, ['level', position]);
    const level = [...levels, from ?? count++];
    if (from !== null && from !== position && nodeAt(text, [...level, 'level']))
      text = setValue(text, [...level, 'level'], position);
    text = putNames(text, [...level, 'approvers'], approvers, true);
    const was = before.levels[from ?? -1]?.seconds ?? null;
    text = put(text, [...level, 'timeout_seconds'], was, seconds);
  }
  text = dropped.reduceRight((rest, index) => removeAt(rest, [...levels, index]), text);
  text = put(text, [...path, 'exhausted_action'], before.exhausted, after.exhausted);
  const resets = [...path, 'acknowledge_resets_timer'];
  return put(text, resets, before.acknowledgeResets, after.acknowledgeResets);
}
