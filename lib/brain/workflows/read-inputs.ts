import { keyword, meantBy } from '@/lib/base/text/slips';
import {
  entriesOf,
  get,
  itemsOf,
  keysOf,
  textAt,
  textsAt,
  type YamlEntry,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import type { WorkflowInput } from '@/lib/contract/inputs';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { placeholdersIn } from './definition';
import type { Fields } from './fields';

const NAME = /^\p{L}[\p{L}\p{N}_-]{0,59}$/u;

/** Each key of an input, then the other words that people use for it. */
const SPELLINGS = {
  name: ['name', 'id'],
  label: ['label', 'title'],
  description: ['description', 'hint', 'help'],
  required: ['required'],
  optional: ['optional'],
  default: ['default'],
  options: ['options', 'choices', 'enum', 'values'],
  type: ['type'],
};
const KEYS = Object.values(SPELLINGS).flat();

/** The types of other tools. They change nothing, except that `boolean` offers its two values. */
const TYPES = ['string', 'text', 'choice', 'number', 'boolean'];

function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]+/g, ' ');
}

/** `bug:`, `bug: required`, `base: main` or `depth: [quick, full]`. */
function readShort(name: string, node: YamlNode | undefined): WorkflowInput {
  const input = { name, label: labelOf(name), required: false };
  if (itemsOf(node).length > 0) return { ...input, options: textsAt(node) };
  const text = textAt(node);
  const word = node?.kind === 'scalar' && node.style === 'plain' ? keyword(text) : '';
  if (word === 'required' || word === 'optional')
    return { ...input, required: word === 'required' };
  return { ...input, default: text };
}

function readLong(fields: Fields, name: string, node: YamlNode): WorkflowInput {
  fields.checkKeys(node, KEYS);
  for (const { key, line } of entriesOf(node)) {
    if (KEYS.includes(key?.toLowerCase() ?? '')) continue;
    const cause = key
      ? say('workflows.input-key-unknown', { key })
      : say('workflows.value-without-key-short');
    fields.error(line, say('workflows.input-keys-hint', { cause }));
  }
  const keyFor = (key: keyof typeof SPELLINGS) =>
    SPELLINGS[key].find((spelling) => get(node, spelling)) ?? key;
  const text = (key: keyof typeof SPELLINGS) => {
    const written = get(node, keyFor(key));
    if (written?.kind === 'scalar') return textAt(written);
    return fields.read<string>(node, keyFor(key), say('workflows.one-text'), () => undefined);
  };
  const options = fields.read(node, keyFor('options'), say('workflows.expected-options'), () => {
    const listed = textsAt(node, keyFor('options'));
    return listed.length > 0 ? [...new Set(listed)] : undefined;
  });
  const isFlag = fields.choice(node, 'type', TYPES) === 'boolean';
  return {
    name,
    label: text('label') ?? labelOf(name),
    description: text('description'),
    required: fields.flag(node, 'required') ?? fields.flag(node, 'optional') === false,
    default: text('default'),
    options: options ?? (isFlag ? ['true', 'false'] : undefined),
  };
}

interface Declared {
  name: string;
  node: YamlNode | undefined;
  line: number;
}

/** Under its name as a key, or as an item of a list: `bug`, `{name: bug}` or `bug: {…}`. */
function declaredIn({ key, node, line }: YamlEntry): Declared[] {
  if (key !== undefined) return [{ name: key, node, line }];
  if (keysOf(node).size === 0) return [{ name: textAt(node) ?? '', node: undefined, line }];
  const name = textAt(node, 'name') ?? textAt(node, 'id');
  return name === undefined ? entriesOf(node).flatMap(declaredIn) : [{ name, node, line }];
}

function problemWith(input: WorkflowInput, earlier: WorkflowInput[]): Text | undefined {
  const { name, options, default: preset } = input;
  if (!NAME.test(name)) return say('workflows.input-name-invalid', { name });
  if (name === 'required' || name === 'default' || name === 'options')
    return say('workflows.key-outside-input', { name });
  if (earlier.some((other) => other.name === name))
    return say('workflows.duplicate-input', { name });
  if (earlier.length === limits.runInputs)
    return say('workflows.too-many-inputs', { runInputs: limits.runInputs });
  if (preset !== undefined && options?.includes(preset) === false)
    return say('workflows.default-not-an-option', { name });
  return undefined;
}

export function readInputs(fields: Fields, root: YamlNode | undefined): WorkflowInput[] {
  const block = get(root, 'inputs');
  const declared =
    block?.kind === 'scalar'
      ? textsAt(block).map((name) => ({ name, node: undefined, line: block.line }))
      : entriesOf(block).flatMap(declaredIn);
  const inputs: WorkflowInput[] = [];
  for (const { name, node, line } of declared) {
    const input =
      node && keysOf(node).size > 0 ? readLong(fields, name, node) : readShort(name, node);
    const problem = problemWith(input, inputs);
    if (problem) fields.error(line, problem);
    else inputs.push(input);
  }
  return inputs;
}

/** The keys of a step that say who does it and on what terms, which no input may decide. */
const FIXED = /^(step|type|agents?|spawn|items|on_verdict|on_return)$/i;

type Place = 'text' | 'scope' | 'fixed';

function misuseOf(placeholder: string, text: string, place: Place, inputs: WorkflowInput[]) {
  const names = inputs.map(({ name }) => name);
  const written = `{{${placeholder}}}`;
  const [prefix = '', ...rest] = placeholder.split('.');
  const name = rest.join('.');
  if (prefix !== 'inputs') {
    const meant = meantBy(prefix, ['inputs']) ? name : placeholder;
    const isOurs = ['item', 'total', 'success_count', 'project'].includes(placeholder);
    return names.includes(meant) && !isOurs
      ? say('workflows.placeholder-misspelt', { written, meant: `{{inputs.${meant}}}` })
      : undefined;
  }
  const input = inputs.find((each) => each.name === name);
  if (!input) {
    const meant = meantBy(name, names);
    const remedy = meant
      ? say('workflows.did-you-mean', { meant: `{{inputs.${meant}}}` })
      : say('workflows.remedy-declare-input');
    return say('workflows.input-undeclared', { written, remedy });
  }
  if (place === 'fixed') return say('workflows.input-not-allowed-here', { written });
  const path = text.split(',').find((each) => placeholdersIn(each).includes(placeholder)) ?? '';
  const hasFolder = /[\p{L}\p{N}][^/]*\//u.test(path.slice(0, path.indexOf('{{')));
  if (place === 'scope' && !input.options && !hasFolder)
    return say('workflows.input-scope-too-wide', { written });
  return undefined;
}

/** Reports each use of an input that is not declared, or that stands where none may. */
export function checkInputUses(
  fields: Fields,
  root: YamlNode,
  steps: YamlNode[],
  inputs: WorkflowInput[],
): void {
  function check(node: YamlNode | undefined, place: Place): void {
    if (node?.kind !== 'scalar') {
      for (const { key = '', node: inner } of entriesOf(node))
        check(inner, place === 'scope' && /^zone$/i.test(key) ? 'fixed' : place);
      return;
    }
    for (const placeholder of placeholdersIn(node.text)) {
      const problem = misuseOf(placeholder, node.text, place, inputs);
      if (problem) fields.error(node.line, problem);
    }
  }
  check(get(root, 'on_complete'), 'text');
  for (const [key, { node }] of steps.flatMap((step) => [...keysOf(step)]))
    check(node, FIXED.test(key) ? 'fixed' : /^scope$/i.test(key) ? 'scope' : 'text');
}
