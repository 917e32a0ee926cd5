import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { countLines, lineEndOf, splitLines } from '@/lib/base/text/lines';
import { parseYaml } from '@/lib/base/yaml/parse';
import {
  entriesOf,
  get,
  listAt,
  toData,
  type ListedText,
  type YamlEntry,
  type YamlNode,
} from '@/lib/base/yaml/tree';
import { withoutComplement } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { originalOf } from '@/lib/brain/copies';
import { readManifest } from '@/lib/brain/manifest';
import { isManifestPath } from '@/lib/brain/manifests';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { forbidden } from '@/lib/contract/refusals';
import { hidesRecord } from './hidden-records';
import { agentNamed, CORE_LABEL } from './names';
import { accessTo, classOf } from './policy';
import { mentionsHidden } from './redaction';
import { servesOwnBrain, type Viewer, type Viewpoint } from './viewer';
import { wholeOf } from './whole';

const MARKER = new RegExp(`^\\s*# ${CORE_LABEL}: locked block (\\d+)\\s*$`);

/** Whether a manifest's entry folds into the locked block. All of L0 does, for a fork. */
export function isHiddenEntry(brain: Brain, viewer: Viewer, layer: string, path: string): boolean {
  return viewer.role === 'fork' && (layer === 'L0' || accessTo(brain, viewer, path) === 'none');
}

function itemsBelow(node: YamlNode | undefined): YamlEntry[] {
  return entriesOf(node).flatMap((entry) => [
    ...(entry.key === undefined ? [entry] : []),
    ...itemsBelow(entry.node),
  ]);
}

/** The step that a `for_each` repeats is hidden when it is so for every item. */
function hiddenInFanOut(viewpoint: Viewpoint, entry: YamlEntry): (YamlEntry | ListedText)[] {
  const step = JSON.stringify(toData(entry.node));
  const items = listAt(entry.node, 'items');
  const hidden = items.filter(({ text }) => {
    const filled = step.replace(/\{\{\s*item\s*\}\}/g, () => JSON.stringify(text).slice(1, -1));
    return hidesRecord(viewpoint, 'step', [{ step: text }, JSON.parse(filled)]);
  });
  return hidden.length === items.length ? [entry] : hidden;
}

/** Steps and routes that are hidden, wherever a mistake in the file has put them. */
function hiddenRecords(
  viewpoint: Viewpoint,
  root: YamlNode | undefined,
): (YamlEntry | ListedText)[] {
  const fanOuts = entriesOf(root).filter(({ key }) => key?.toLowerCase() === 'for_each');
  return [
    ...itemsBelow(root).filter(({ node }) => hidesRecord(viewpoint, 'step', toData(node))),
    ...fanOuts.flatMap((entry) => hiddenInFanOut(viewpoint, entry)),
  ];
}

/** An entry's lines, with those of the anchored values that its aliases stand for. */
function linesOfEntry(text: string, entry: YamlEntry): number[] {
  const anchored = ({ node, aliased }: YamlEntry): (YamlEntry | YamlNode)[] => [
    ...(aliased ? [node] : []),
    ...entriesOf(node).flatMap(anchored),
  ];
  return [entry, ...anchored(entry)].flatMap(({ line, start, end }) =>
    Array.from({ length: countLines(text.slice(start, end)) }, (_, offset) => line + offset),
  );
}

/** The numbers of the lines that a fork may not see. Empty for a file that is served as written. */
export function hiddenLines(brain: Brain, viewer: Viewer, path: string, text: string): Set<number> {
  const hidden = new Set<number>();
  if (!foldsLines(brain, viewer, path)) return hidden;
  const lines = splitLines(text);
  const isComment = (number: number) => /^\s*#/.test(lines[number - 1] ?? '');

  for (const record of hiddenRecords({ brain, viewer }, parseYaml(text).root)) {
    const own = 'node' in record ? linesOfEntry(text, record) : [record.line];
    // A comment that touches a hidden record speaks of it.
    for (const number of own) {
      hidden.add(number);
      for (const way of [-1, 1]) {
        for (let next = number + way; isComment(next) && !hidden.has(next); next += way)
          hidden.add(next);
      }
    }
  }
  for (const [index, line] of lines.entries()) {
    if (mentionsHidden(brain, viewer, line)) hidden.add(index + 1);
  }
  if (isManifestPath(wholeOf(brain), originalOf(path))) {
    for (const entry of readManifest(text).entries) {
      if (isHiddenEntry(brain, viewer, entry.layer, entry.file)) hidden.add(entry.line);
    }
  }
  return hidden;
}

function foldsLines(brain: Brain, viewer: Viewer, path: string): boolean {
  if (viewer.role !== 'fork' || MARKDOWN_FILE.test(path)) return false;
  const pathClass = classOf(brain, brain.resolve(path) ?? path);
  return (
    pathClass === 'instance' ||
    pathClass === 'state' ||
    (pathClass === 'oversight' && !viewer.ownBrain)
  );
}

/** Each run of lines that a fork may not see becomes one numbered comment. */
export function foldText(brain: Brain, viewer: Viewer, path: string, text: string) {
  const blocks: string[] = [];
  const hidden = hiddenLines(brain, viewer, path, text);
  if (hidden.size === 0) return { text, blocks };
  let folded = '';
  for (const [index, line] of splitLines(text).entries()) {
    if (!hidden.has(index + 1)) folded += line;
    else if (hidden.has(index)) blocks.push(`${blocks.pop()}${line}`);
    else {
      const indent = /^[ \t]*/.exec(line)?.[0] ?? '';
      // In English: the marker is read back when the text is saved.
      folded += `${indent}# ${CORE_LABEL}: locked block ${blocks.push(line)}${lineEndOf(text)}`;
    }
  }
  return { text: folded, blocks };
}

/** Puts the hidden lines of `original` back into a fork's edit of its folded form. */
export function unfoldText(
  brain: Brain,
  viewer: Viewer,
  original: BrainFile,
  edited: string,
): string {
  const { blocks } = foldText(brain, viewer, original.path, original.text);
  if (blocks.length === 0) return edited;
  const lines = splitLines(edited);
  const used = new Set<number>();
  const restored = lines.map((line, index) => {
    const number = Number(MARKER.exec(line)?.[1]);
    const block = used.has(number) ? undefined : blocks[number - 1];
    if (block === undefined) return line;
    used.add(number);
    return block.endsWith('\n') || index === lines.length - 1 ? block : block + lineEndOf(edited);
  });
  if (used.size === blocks.length) return restored.join('');
  throw forbidden('access.locked-block-dropped', { path: original.path, coreLabel: CORE_LABEL });
}

/** A protocol without the routes that it declares to agents unknown to the viewer. */
export function withoutHiddenRoutes(brain: Brain, viewer: Viewer, text: string): string {
  const ipc = get(parseFrontMatter(text).root, 'brain', 'ipc');
  const lines = splitLines(text);
  for (const listed of [...listAt(ipc, 'receives_from'), ...listAt(ipc, 'sends_to')]) {
    if (!agentNamed(brain, viewer, listed.text)?.hidden) continue;
    const name = `["']?(?<![\\w-])${listed.text.replace(/[^\p{L}\p{N}]/gu, '.')}(?![\\w-])["']?`;
    const removal = new RegExp(`^\\s*-\\s*${name}[^]*|,\\s*${name}|${name}(,[ \\t]*)?`);
    lines[listed.line - 1] = lines[listed.line - 1]?.replace(removal, '') ?? '';
  }
  return lines.join('');
}

/** The text of a file that the viewer may read, as they get it. */
export function textFor(brain: Brain, viewer: Viewer, file: BrainFile): string {
  if (viewer.role === 'fork' && classOf(brain, file.realPath) === 'protocol') {
    const text = servesOwnBrain(viewer) ? file.text : withoutComplement(wholeOf(brain), file);
    return withoutHiddenRoutes(brain, viewer, text);
  }
  return foldText(brain, viewer, file.path, file.text).text;
}
