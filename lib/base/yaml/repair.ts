import { lineEndOf } from '@/lib/base/text/lines';
import { parseYaml } from './parse';
import { spell } from './spell';
import { indentAt, indentUnit, lineStart } from './splice';
import { entryOf, everyNode, itemsOf, keysOf, toData, type YamlNode } from './tree';

interface Mend {
  start: number;
  end: number;
  text: string;
}

/** Builds the new text in one pass: splicing it once for each mend would be quadratic. */
function mendEach(text: string, mendOf: (node: YamlNode) => Mend | undefined): string {
  const mends = everyNode(parseYaml(text).root).flatMap((node) => mendOf(node) ?? []);
  const parts: string[] = [];
  let at = 0;
  for (const mend of mends.sort((a, b) => a.start - b.start)) {
    parts.push(text.slice(at, mend.start), mend.text);
    at = mend.end;
  }
  return parts.join('') + text.slice(at);
}

function quoteColons(node: YamlNode): Mend | undefined {
  const invalid = node.kind === 'scalar' && node.style === 'plain' && /:\s|^[*@`]/.test(node.text);
  return invalid
    ? { start: node.start, end: node.end, text: spell(node.text, 'double') }
    : undefined;
}

function nestItems(text: string, key: string): string {
  const [unit, lineEnd] = [indentUnit(text), lineEndOf(text)];
  return mendEach(text, (node) => {
    const items = itemsOf(node);
    const [first, last] = [items[0], items.at(-1)];
    if (node.kind !== 'block' || !first || !last || keysOf(node).size === 0 || entryOf(node, key))
      return undefined;
    const together = node.entries.indexOf(last) - node.entries.indexOf(first) === items.length - 1;
    if (!together || items.some((item) => item.node.kind !== 'scalar')) return undefined;
    const start = lineStart(text, first.start);
    const nested = text.slice(start, last.end).replace(/^(?=[ \t]*\S)/gm, unit);
    return {
      start,
      end: last.end,
      text: `${indentAt(text, first.start)}${key}:${lineEnd}${nested}`,
    };
  });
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
  return itemsKey ? nestItems(quoted, itemsKey) : quoted;
}
