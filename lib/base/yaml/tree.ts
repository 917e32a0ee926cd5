import { keyword } from '@/lib/base/text/slips';
import type { Text } from '@/lib/contract/message';

interface Located {
  /** Offsets in the source text; `end` is exclusive. */
  start: number;
  end: number;
  line: number;
}

export interface YamlScalar extends Located {
  kind: 'scalar';
  text: string;
  style: 'plain' | 'single' | 'double' | 'block';
}

/** Unlike in YAML proper, a block may hold both list items and keys. */
export interface YamlCollection extends Located {
  kind: 'block' | 'flow-list' | 'flow-map';
  entries: YamlEntry[];
}

export interface YamlEntry extends Located {
  /** Undefined for a list item. */
  key: string | undefined;
  node: YamlNode;
  /** The node is an alias: its offsets are those of the anchored value. */
  aliased?: boolean;
}

export type YamlNode = YamlScalar | YamlCollection;

export interface YamlProblem {
  line: number;
  message: Text;
  /** The author's meaning is clear all the same: nothing was dropped or guessed. */
  harmless?: boolean;
}

export interface YamlDocument {
  /** Undefined when the text is empty or past a limit. */
  root: YamlNode | undefined;
  problems: YamlProblem[];
}

type MaybeNode = YamlNode | undefined;

export function entriesOf(node: MaybeNode): YamlEntry[] {
  return node && node.kind !== 'scalar' ? node.entries : [];
}

export function itemsOf(node: MaybeNode): YamlEntry[] {
  return entriesOf(node).filter((entry) => entry.key === undefined);
}

/** Keys in order of first appearance. The last of a repeated key wins, and `<<` merges. */
export function keysOf(node: MaybeNode): Map<string, YamlEntry> {
  const keys = new Map<string, YamlEntry>();
  for (const entry of entriesOf(node)) {
    if (entry.key === '<<') {
      const sources = itemsOf(entry.node).map((item) => item.node);
      for (const [key, merged] of [entry.node, ...sources].flatMap((from) => [...keysOf(from)])) {
        if (!keys.has(key)) keys.set(key, { ...merged, aliased: true });
      }
    } else if (entry.key !== undefined) keys.set(entry.key, entry);
  }
  return keys;
}

/** An exact match wins; otherwise letter case is ignored. */
export function entryOf(node: MaybeNode, key: string): YamlEntry | undefined {
  const entries = entriesOf(node);
  const exact = entries.findLast((entry) => entry.key === key);
  if (exact) return exact;
  const lower = key.toLowerCase();
  const loose = entries.findLast((entry) => entry.key?.toLowerCase() === lower);
  return loose ?? (entries.some((entry) => entry.key === '<<') ? keysOf(node).get(key) : undefined);
}

export function get(node: MaybeNode, ...path: string[]): MaybeNode {
  return path.reduce((parent, key) => entryOf(parent, key)?.node, node);
}

export function isNull(node: MaybeNode): boolean {
  if (!node) return true;
  return (
    node.kind === 'scalar' && node.style === 'plain' && /^(|~|null|Null|NULL)$/.test(node.text)
  );
}

/** What a word processor or a phone makes of quotes. It may change only one of the two. */
const CURLY_QUOTED = /^(?:[“”„«]([^“”«»"]*)[“”»"]|[‘’`]([^‘’`]*)[‘’'`])$/;

/** A scalar as written, trimmed; so `1.10` stays `1.10`. Curly quotes count as quotes. */
export function textAt(node: MaybeNode, ...path: string[]): string | undefined {
  const found = get(node, ...path);
  if (found?.kind !== 'scalar' || isNull(found)) return undefined;
  const quoted = found.style === 'plain' ? CURLY_QUOTED.exec(found.text) : null;
  return (quoted?.[1] ?? quoted?.[2] ?? found.text).trim() || undefined;
}

/** Every scalar in a node, at any depth. */
export function textsIn(node: MaybeNode): string[] {
  if (node?.kind !== 'scalar') return entriesOf(node).flatMap((entry) => textsIn(entry.node));
  const text = textAt(node);
  return text === undefined ? [] : [text];
}

/** A keyword, in which case and white space do not matter. */
export function wordAt(node: MaybeNode, ...path: string[]): string | undefined {
  return textAt(node, ...path)?.toLowerCase();
}

/** In English or in French. */
export function parseFlag(text: string | undefined): boolean | undefined {
  if (text === undefined || /^[-!]/.test(text)) return undefined;
  const word = keyword(text);
  if (/^(true|yes|on|1|oui|vrai)$/.test(word)) return true;
  return /^(false|no|off|0|non|faux)$/.test(word) ? false : undefined;
}

export function flagAt(node: MaybeNode, ...path: string[]): boolean | undefined {
  return parseFlag(textAt(node, ...path));
}

export function numberAt(node: MaybeNode, ...path: string[]): number | undefined {
  const text = textAt(node, ...path)?.replace(/[_\s]|,(?=\d{3}\b)/g, '');
  const value = Number(text?.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

export interface ListedText {
  text: string;
  line: number;
}

/** The scalars of a list. A scalar where a list belongs is a list, split at its commas. */
export function listAt(node: MaybeNode, ...path: string[]): ListedText[] {
  const found = get(node, ...path);
  if (found?.kind === 'scalar') {
    const parts = textAt(found)?.split(',') ?? [];
    return parts
      .map((part) => ({ text: part.trim(), line: found.line }))
      .filter(({ text }) => text);
  }
  return itemsOf(found).flatMap(({ node: item, line }) => {
    const text = textAt(item);
    return text === undefined ? [] : [{ text, line }];
  });
}

export function textsAt(node: MaybeNode, ...path: string[]): string[] {
  return listAt(node, ...path).map(({ text }) => text);
}

/** Plain data, as a YAML parser would give it. A mixed block keeps its items under `items`. */
export function toData(node: MaybeNode): unknown {
  if (!node || isNull(node)) return null;
  if (node.kind === 'scalar') {
    if (node.style !== 'plain') return node.text;
    if (/^(true|false)$/i.test(node.text)) return parseFlag(node.text);
    return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(node.text) ? Number(node.text) : node.text;
  }
  const items = itemsOf(node).map((item) => toData(item.node));
  const keys = [...keysOf(node)].map(([key, entry]) => [key, toData(entry.node)]);
  if (keys.length === 0 && node.kind !== 'flow-map') return items;
  return Object.fromEntries(items.length > 0 ? [...keys, ['items', items]] : keys);
}

/** The node and all below it, in order. What an alias stands for comes once, at its anchor. */
export function everyNode(node: MaybeNode): YamlNode[] {
  const below = entriesOf(node).flatMap((entry) => (entry.aliased ? [] : everyNode(entry.node)));
  return node ? [node, ...below] : [];
}
