import { lineEndOf } from '@/lib/base/text/lines';
import { parseYaml } from './parse';
import { spell } from './spell';
import { indentAt, indentUnit, lineStart, splice } from './splice';
import { entriesOf, entryOf, itemsOf, keysOf, toData, type YamlNode } from './tree';

function everyNode(node: YamlNode | undefined): YamlNode[] {
  return node
    ? [node, ...entriesOf(node).flatMap((entry) => (entry.aliased ? [] : everyNode(entry.node)))]
    : [];
}

/** Works from the end of the text, so that the offsets of what is left stay true. */
function mendEach(text: string, mend: (text: string, node: YamlNode) => string): string {
  return everyNode(parseYaml(text).root).reduceRight(mend, text);
}

function quoteColons(text: string, node: YamlNode): string {
  const invalid = node.kind === 'scalar' && node.style === 'plain' && /:\s|^[*@`]/.test(node.text);
  return invalid ? splice(text, node.start, node.end, spell(node.text, 'double')) : text;
}

function nestItems(text: string, node: YamlNode, key: string): string {
  const items = itemsOf(node);
  const [first, last] = [items[0], items.at(-1)];
  if (node.kind !== 'block' || !first || !last || keysOf(node).size === 0 || entryOf(node, key))
    return text;
  const together = node.entries.indexOf(last) - node.entries.indexOf(first) === items.length - 1;
  if (!together || items.some((item) => item.node.kind !== 'scalar')) return text;
  const start = lineStart(text, first.start);
  const nested = text.slice(start, last.end).replace(/^(?=[ \t]*\S)/gm, indentUnit(text));
  return splice(
    text,
    start,
    last.end,
    `${indentAt(text, first.start)}${key}:${lineEndOf(text)}${nested}`,
  );
}

function expandTabs(text: string): string {
  const meaning = (source: string) => JSON.stringify(toData(parseYaml(source).root));
  if (!/^\t/m.test(text)) return text;
  const candidates = [2, 4, 8].map((width) =>
    text.replace(/^\t+/gm, (tabs) => ' '.repeat(tabs.length * width)),
  );
  return candidates.find((candidate) => meaning(candidate) === meaning(text)) ?? text;
}

/** Mends tabs and unquoted colons, and puts the items of a mixed block under `itemsKey` if given. */
export function repairYaml(text: string, itemsKey?: string): string {
  const quoted = mendEach(expandTabs(text), quoteColons);
  return itemsKey ? mendEach(quoted, (edited, node) => nestItems(edited, node, itemsKey)) : quoted;
}
