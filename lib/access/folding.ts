import { parseFrontMatter } from '@/lib/base/markdown/markdown';
import { countLines, lineEndOf, splitLines } from '@/lib/base/text/lines';
import { parseYaml } from '@/lib/base/yaml/parse';
import { entryOf, get, listAt } from '@/lib/base/yaml/tree';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { readManifest } from '@/lib/brain/manifest';
import { isManifestPath } from '@/lib/brain/manifests';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { rosterOf } from '@/lib/brain/roster';
import { Refusal } from '@/lib/contract/errors';
import { CORE_LABEL, knowsAgent, mentionsHidden } from './names';
import { accessTo, classOf } from './policy';
import type { Viewer } from './viewer';

const MARKER = new RegExp(`^\\s*# ${CORE_LABEL}: locked block (\\d+)\\s*$`);

/** Whether a manifest's entry folds into the locked block. All of L0 does, for a fork. */
export function isHiddenEntry(brain: Brain, viewer: Viewer, layer: string, path: string): boolean {
  return viewer.role === 'fork' && (layer === 'L0' || accessTo(brain, viewer, path) === 'none');
}

function hiddenLines(brain: Brain, viewer: Viewer, path: string, text: string): Set<number> {
  const hidden = new Set<number>();
  for (const [index, line] of splitLines(text).entries()) {
    if (mentionsHidden(brain, viewer, line)) hidden.add(index + 1);
  }
  if (hidden.size > 0 && path.startsWith('claims/')) {
    // The story of a claim on hidden files tells what is in them.
    const story = entryOf(parseYaml(text).root, 'story_angle');
    const length = story ? countLines(text.slice(story.start, story.end)) : 0;
    for (let offset = 0; story && offset < length; offset++) hidden.add(story.line + offset);
  }
  if (isManifestPath(brain, path)) {
    for (const entry of readManifest(text).entries) {
      if (isHiddenEntry(brain, viewer, entry.layer, entry.file)) hidden.add(entry.line);
    }
  }
  return hidden;
}

function foldsLines(brain: Brain, viewer: Viewer, path: string): boolean {
  if (viewer.role !== 'fork' || MARKDOWN_FILE.test(path)) return false;
  return ['instance', 'state'].includes(classOf(brain, brain.resolve(path) ?? path));
}

/** Each run of lines that a fork may not see becomes one numbered comment. */
export function foldText(brain: Brain, viewer: Viewer, path: string, text: string) {
  const blocks: string[] = [];
  if (!foldsLines(brain, viewer, path)) return { text, blocks };
  const hidden = hiddenLines(brain, viewer, path, text);
  let folded = '';
  for (const [index, line] of splitLines(text).entries()) {
    if (!hidden.has(index + 1)) folded += line;
    else if (hidden.has(index)) blocks.push(`${blocks.pop()}${line}`);
    else {
      const indent = /^[ \t]*/.exec(line)?.[0] ?? '';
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
  throw new Refusal(
    'forbidden',
    `The edit drops a locked block of ${original.path}. Keep every "# ${CORE_LABEL}" line.`,
  );
}

/** A protocol without the routes that it declares to agents unknown to the viewer. */
function withoutHiddenRoutes(brain: Brain, viewer: Viewer, text: string): string {
  const ipc = get(parseFrontMatter(text).root, 'brain', 'ipc');
  const lines = splitLines(text);
  for (const listed of [...listAt(ipc, 'receives_from'), ...listAt(ipc, 'sends_to')]) {
    const agent = rosterOf(brain).find(listed.text);
    if (!agent || knowsAgent(brain, viewer, agent)) continue;
    const name = `["']?(?<![\\w-])${listed.text.replace(/[^\p{L}\p{N}]/gu, '.')}(?![\\w-])["']?`;
    const removal = new RegExp(`^\\s*-\\s*${name}[^]*|,\\s*${name}|${name}(,[ \\t]*)?`);
    lines[listed.line - 1] = lines[listed.line - 1]?.replace(removal, '') ?? '';
  }
  return lines.join('');
}

/** The text of a file that the viewer may read, as they get it. */
export function textFor(brain: Brain, viewer: Viewer, file: BrainFile): string {
  if (viewer.role === 'fork' && classOf(brain, file.realPath) === 'protocol') {
    return withoutHiddenRoutes(brain, viewer, file.text);
  }
  return foldText(brain, viewer, file.path, file.text).text;
}
