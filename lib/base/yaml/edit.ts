import { lineEndOf } from '@/lib/base/text/lines';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { parseYaml } from './parse';
import { spell, type Scalar } from './spell';
import {
  addInBrackets,
  addLineBefore,
  addLinesAfter,
  cutEntry,
  indentAt,
  indentUnit,
  lineStop,
  splice,
} from './splice';
import { entriesOf, entryOf, isNull, itemsOf, listAt, type YamlEntry, type YamlNode } from './tree';

/** Keys, and positions among a list's items, from the top of the document. */
export type YamlPath = readonly (string | number)[];

interface Place {
  /** The deepest entry found on the path, with the node that holds it. */
  entry: YamlEntry | undefined;
  parent: YamlNode | undefined;
  node: YamlNode | undefined;
  /** The steps that do not exist yet. */
  missing: YamlPath;
}

export function cannotEdit(reason: Text): Refusal {
  return invalid('base.in-place-edit-refused', { reason });
}

export function locate(text: string, path: YamlPath): Place {
  const { root, problems } = parseYaml(text);
  if (!root && problems[0]) throw cannotEdit(say('base.reason-unreadable'));
  let place: Place = { entry: undefined, parent: undefined, node: root, missing: path };
  for (const [index, step] of path.entries()) {
    const entry = typeof step === 'number' ? itemsOf(place.node)[step] : entryOf(place.node, step);
    if (!entry) break;
    if (entry.aliased) throw cannotEdit(say('base.reason-alias', { line: entry.line }));
    place = { entry, parent: place.node, node: entry.node, missing: path.slice(index + 1) };
  }
  return place;
}

function nestedLines(keys: YamlPath, source: string, indent: string, unit: string): string[] {
  return keys.map((key, depth) => {
    const value = depth === keys.length - 1 && source ? ` ${source}` : '';
    return `${indent}${unit.repeat(depth)}${spell(key)}:${value}`;
  });
}

/** Where an entry's key ends, colon included. */
function afterColon(text: string, entry: YamlEntry): number {
  return text.indexOf(':', entry.start + (entry.key?.length ?? 0)) + 1;
}

function addKeys(text: string, { entry, node, missing }: Place, source: string): string {
  const unit = indentUnit(text);
  if (!node) {
    const lineEnd = lineEndOf(text);
    const opening = text === '' || text.endsWith('\n') ? text : text + lineEnd;
    return opening + nestedLines(missing, source, '', unit).join(lineEnd) + lineEnd;
  }
  if (node.kind === 'block') {
    return addLinesAfter(
      text,
      node.end,
      nestedLines(missing, source, indentAt(text, node.start), unit),
    );
  }
  if (node.kind === 'flow-map') {
    const nested = missing.reduceRight<string>(
      (inner, key, depth) =>
        depth === 0 ? `${spell(key)}: ${inner}` : `{ ${spell(key)}: ${inner} }`,
      source || '[]',
    );
    return addInBrackets(text, node, nested);
  }
  if (!entry || !isNull(node))
    throw cannotEdit(say('base.reason-keys-expected', { line: node.line }));
  const lines = nestedLines(missing, source, indentAt(text, entry.start) + unit, unit);
  return splice(addLinesAfter(text, node.end, lines), afterColon(text, entry), node.end);
}

/** Sets a value from its YAML text, making the keys that lead to it. */
export function setSource(text: string, path: YamlPath, source: string): string {
  const place = locate(text, path);
  const { entry, node } = place;
  if (!entry || !node || place.missing.length > 0) return addKeys(text, place, source);
  const spaced = source && ` ${source}`;
  if (node.kind === 'block' && entry.key !== undefined) {
    // The comment on the key's own line stays.
    const colon = afterColon(text, entry);
    const withoutBlock = splice(text, lineStop(text, colon), lineStop(text, node.end));
    return splice(withoutBlock, colon, colon, spaced);
  }
  if (!source) return splice(text, afterColon(text, entry), node.end);
  return splice(text, node.start, node.end, node.start === node.end ? spaced : source);
}

/** Keeps the quoting of the value that it replaces. */
export function setValue(text: string, path: YamlPath, value: Scalar): string {
  const node = nodeAt(text, path);
  const style = node?.kind === 'scalar' ? node.style : 'plain';
  return setSource(text, path, spell(value, style));
}

/** Removes a key or a list item with its comment. Removing what is not there changes nothing. */
export function removeAt(text: string, path: YamlPath): string {
  const { entry, parent, missing } = locate(text, path);
  if (!entry || missing.length > 0 || !parent || parent.kind === 'scalar') return text;
  return cutEntry(text, parent, entry);
}

/** Turns a scalar that stands for a list into one, so that its items can be edited. */
export function ensureList(text: string, path: YamlPath): string {
  const node = nodeAt(text, path);
  if (node?.kind !== 'scalar' || node.start === node.end) return text;
  const items = listAt(node).map((item) => spell(item.text));
  return splice(text, node.start, node.end, `[${items.join(', ')}]`);
}

/** Adds an item, given as YAML text, in the manner of its neighbours. `above` is the position of an item. */
export function addItem(original: string, path: YamlPath, source: string, above?: number): string {
  const text = ensureList(original, path);
  const { entry, parent, node, missing } = locate(text, path);
  if (!entry || !node || missing.length > 0)
    return addItem(setSource(text, path, ''), path, source, above);

  const items = itemsOf(node);
  const before = items[above ?? items.length];
  if (node.kind === 'flow-list') return addInBrackets(text, node, source, before);
  if (node.kind === 'flow-map')
    throw cannotEdit(say('base.reason-list-expected', { line: node.line }));
  if (parent?.kind !== 'block') return splice(text, node.start, node.end, ` [${source}]`);

  const neighbour = before ?? items.at(-1) ?? entriesOf(node).at(-1);
  const indent = neighbour
    ? indentAt(text, neighbour.start)
    : indentAt(text, entry.start) + indentUnit(text);
  const line = `${indent}- ${source}`;
  return before
    ? addLineBefore(text, before.start, line)
    : addLinesAfter(text, (neighbour ?? entry).end, [line]);
}

/** The node at a path, if all of the path is there. */
export function nodeAt(text: string, path: YamlPath): YamlNode | undefined {
  const { node, missing } = locate(text, path);
  return missing.length > 0 ? undefined : node;
}

/** Sets several keys of one block. A value that is undefined leaves its key alone. */
export function setValues(
  text: string,
  block: YamlPath,
  values: Record<string, Scalar | undefined>,
): string {
  return Object.entries(values).reduce(
    (edited, [key, value]) =>
      value === undefined ? edited : setValue(edited, [...block, key], value),
    text,
  );
}
