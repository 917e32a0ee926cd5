import { diffTexts } from '@/lib/base/merge/diff';
import { maskText } from '@/lib/base/secrets/mask';
import type { Brain } from '@/lib/brain/brain';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diff } from '@/lib/contract/write';
import { foldText, withoutHiddenRoutes } from './folding';
import { classOf } from './policy';
import type { Viewer } from './viewer';

/** A file on both sides of a change. Null where it did not exist. */
export interface Versions {
  path: string;
  before: string | null;
  after: string | null;
}

/** Masked before it is compared, since a hunk could cut a private key off from its heading. */
function shownText(brain: Brain, viewer: Viewer, path: string, text: string | null) {
  if (text === null) return null;
  return maskText(
    viewer.role === 'fork' && classOf(brain, path) === 'protocol'
      ? withoutHiddenRoutes(brain, viewer, text)
      : foldText(brain, viewer, path, text).text,
  );
}

export function diffFor(
  brain: Brain,
  viewer: Viewer,
  path: string,
  before: string | null,
  after: string | null,
): Diff {
  const shown = (text: string | null) => shownText(brain, viewer, path, text);
  return diffTexts(path, shown(before), shown(after));
}

/** A move, or its undo, is written as a note that comes right beside one that goes. */
function moveDiff(brain: Brain, viewer: Viewer, pair: Versions[]): Diff | undefined {
  const notes = pair.filter(({ path }) => MARKDOWN_FILE.test(path));
  const gone = notes.find(({ after }) => after === null);
  const come = notes.find(({ before }) => before === null);
  if (!gone || !come) return undefined;
  const was = shownText(brain, viewer, gone.path, gone.before);
  const now = shownText(brain, viewer, come.path, come.after);
  return { ...diffTexts(come.path, was, now), kind: 'moved', from: gone.path };
}

/** The diffs of one change. A note that it moves is one diff, with only the lines that change. */
export function diffsFor(brain: Brain, viewer: Viewer, files: Versions[]): Diff[] {
  const diffs: Diff[] = [];
  for (const [index, { path, before, after }] of files.entries()) {
    const last = diffs.at(-1);
    if (last?.kind === 'moved' && [last.path, last.from].includes(path)) continue;
    const move = moveDiff(brain, viewer, files.slice(index, index + 2));
    diffs.push(move ?? diffFor(brain, viewer, path, before, after));
  }
  return diffs;
}

export function tierDiff({ path, from, to }: { path: string; from: string; to: string }): Diff {
  // In English: this is YAML.
  return diffTexts(path, `tier: ${from}`, `tier: ${to}`);
}
