import { keyword, resembles, wordsOf } from '@/lib/base/text/slips';
import {
  entriesOf,
  keysOf,
  parseFlag,
  textsIn,
  type YamlEntry,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { say } from '@/lib/contract/message';
import type { Fields } from './fields';

/** A key that keeps work from a worker, or a result from counting, until a person has decided. */
interface Guard {
  key: string;
  /** How it is written correctly. */
  example: string;
  /** Other words that people use for the key. */
  aliases: RegExp;
  /** Whether a value turns it on. */
  isOn(value: string): boolean;
}

function mentions(text: string, names: string[]): boolean {
  return wordsOf(text).some((word) => names.some((name) => resembles(word, name)));
}

export function meansDeploy(text: string): boolean {
  const names = ['deploy', 'deployment', 'deploying', 'deployer', 'deploiement'];
  return mentions(text, names) || resembles(text, 'deploy');
}

export function meansDraft(text: string): boolean {
  return mentions(text, ['draft', 'brouillon']);
}

const isYes = (value: string) =>
  parseFlag(value) ??
  ['true', 'required', 'requis', 'requise', 'human', 'humain', 'humaine', 'manual'].some((word) =>
    resembles(value, word),
  );

const isGate = (value: string) =>
  (isYes(value) && value !== '1') ||
  ['never', 'jamais', '0-failures'].some((word) => resembles(value, word));

// In English: the examples are YAML.
const GUARDS: Guard[] = [
  {
    key: 'gate',
    example: 'gate: human',
    aliases:
      /^(porte|guard|validation|(requires?_|needs?_)?(approval|approbation|confirm|confirmation|human|manual)(_required|_gate|_approval)?)$/,
    isOn: isGate,
  },
  { key: 'external', example: 'external: true', aliases: /^(externe|is_external)$/, isOn: isYes },
  { key: 'irreversible', example: 'irreversible: true', aliases: /^is_irreversible$/, isOn: isYes },
  {
    key: 'review',
    example: 'review: true',
    aliases: /^(revue|relecture|(requires?|needs?|human)_review|review_required)$/,
    isOn: isYes,
  },
  { key: 'type', example: 'type: deploy', aliases: /^(satellite|step)_type$/, isOn: meansDeploy },
  { key: 'status', example: 'status: draft', aliases: /^(statut|state|etat)$/, isOn: meansDraft },
];

const TOP_GUARDS = ['status'];
const STEP_GUARDS = ['gate', 'external', 'irreversible', 'review', 'type'];

/** The guard that a key and its value may have been meant as. */
function guardLike(key: string, value: string): Guard | undefined {
  const word = keyword(key);
  if (word === 'preview') return undefined;
  return GUARDS.find(
    (guard) => (resembles(word, guard.key) || guard.aliases.test(word)) && guard.isOn(value),
  );
}

const PAIR_IN_TEXT = /(?<![\p{L}_])([\p{L}_]{3,20})\s?[:=]\s*(?=(\S{1,20}))/gu;
const PAIR_AT_END = /\s(\p{L}{3,20}):\s*(\S{1,20})$/u;
const PAIR_ON_LINE = /^\W*([\p{L}_]{3,20})[\s:=]+(\S{1,20})\s*(?:#.*)?$/u;

/** Finds what looks like a guard anywhere but in the place where that guard is read. */
class GuardSearch {
  constructor(
    private readonly fields: Fields,
    private readonly text: string,
    private readonly steps: ReadonlySet<YamlNode>,
  ) {}

  private get stepsStart(): number {
    const [first] = this.steps;
    return first?.start ?? 0;
  }

  /** `read` lists the guards that are read from this node. */
  inKeys(node: YamlNode, read: readonly string[]): void {
    for (const entry of entriesOf(node)) {
      if (entry.key === '<<') {
        this.inMerged(entry.node, read);
        continue;
      }
      if (read.includes(entry.key?.toLowerCase() ?? '')) {
        this.inValue(entry);
        continue;
      }
      if (read === TOP_GUARDS && entry.key?.toLowerCase() === 'inputs') {
        this.inInputs(entry.node);
        continue;
      }
      const guard = this.guardIn(entry);
      if (guard) this.report(entry.line, guard);
      else this.inValue(entry);
    }
  }

  /** An input may be named like a guard. One with keys of its own has each of them checked when read. */
  private inInputs(node: YamlNode): void {
    if (node.kind === 'scalar') return this.inText(node);
    if (node.kind !== 'block') return;
    for (const entry of node.entries.filter((each) => keysOf(each.node).size === 0)) {
      const guard = this.guardIn(entry);
      if (guard) this.report(entry.line, guard);
      else this.inValue(entry);
    }
  }

  private inMerged(node: YamlNode, read: readonly string[]): void {
    const sources = node.kind === 'flow-list' ? node.entries.map((item) => item.node) : [node];
    for (const source of sources) this.inKeys(source, read);
  }

  private guardIn({ key, node }: YamlEntry): Guard | undefined {
    if (key === undefined) return undefined;
    const value = textsIn(node).join(' ');
    // A key may have taken in the end of the value before it, where a comma is missing.
    return guardLike(key, value) ?? guardLike(key.split(/[\s,;]/).at(-1) ?? '', value);
  }

  private inValue({ key = '', node, start }: YamlEntry): void {
    if (this.steps.has(node)) return this.inKeys(node, STEP_GUARDS);
    if (node.kind === 'scalar') return this.inText(node);
    // An anchored block is a template, which is searched where it is merged.
    if (/:\s+&/.test(this.text.slice(start, node.start))) return;
    // No slip of indentation puts a key between braces, so those of a free key hold plain data.
    if (node.kind === 'flow-map' && !/^(scope|spawn|agents?|on_\w+)$/i.test(key)) return;
    this.inKeys(node, []);
  }

  /** A missing comma or line break, or too deep an indentation, makes a guard part of a text. */
  private inText(node: YamlNode & { kind: 'scalar' }): void {
    const lines = this.text.slice(node.start, node.end).split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      const pairs = [
        ...(node.style === 'plain' ? line.matchAll(PAIR_IN_TEXT) : []),
        node.style === 'block' ? PAIR_AT_END.exec(line) : null,
        index > 0 ? PAIR_ON_LINE.exec(line) : null,
      ];
      for (const [, key = '', value = ''] of pairs.filter((pair) => pair !== null)) {
        const guard = guardLike(key, value);
        if (!guard || !resembles(key, guard.key)) continue;
        // A description above the steps may well speak of their guards.
        if (guard.key === 'status' || node.start >= this.stepsStart)
          this.report(node.line + index, guard);
      }
    }
  }

  private report(line: number, { key, example }: Guard): void {
    this.fields.error(line, say('workflows.key-would-not-count', { example, key }));
  }
}

/** Keys that would turn a workflow off in other tools, with the value that does so. */
const OFF_SWITCHES = new Map([
  ['draft', true],
  ['brouillon', true],
  ['disabled', true],
  ['enabled', false],
  ['active', false],
]);

/** Refuses a workflow in which a guard may have been meant and would not be obeyed. */
export function checkGuards(fields: Fields, text: string, root: YamlNode, steps: YamlNode[]): void {
  new GuardSearch(fields, text, new Set(steps)).inKeys(root, TOP_GUARDS);
  const flagOf = ({ node }: YamlEntry) => parseFlag(textsIn(node)[0]);
  for (const entry of entriesOf(root)) {
    const off = OFF_SWITCHES.get(keyword(entry.key));
    if (off !== undefined && flagOf(entry) === off)
      fields.error(entry.line, say('workflows.off-switch-misspelt', { key: entry.key }));
  }
  for (const entry of steps.flatMap(entriesOf)) {
    if (keyword(entry.key) === 'reversible' && flagOf(entry) === false)
      fields.error(entry.line, say('workflows.irreversible-misspelt', { key: entry.key }));
  }
}
