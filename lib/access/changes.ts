import { LRUCache } from 'lru-cache';
import { memoize } from '@/lib/base/memoize';
import { decode } from '@/lib/base/text/encoding';
import { parseAgent } from '@/lib/brain/agent';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeLog, ChangeRecord } from '@/lib/brain/change';
import { changeFinder } from '@/lib/brain/change-walk';
import { originalOf } from '@/lib/brain/copies';
import { derive, deriveByText } from '@/lib/brain/derive';
import { editedFile } from '@/lib/brain/overlay';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diff } from '@/lib/contract/write';
import { diffFor, diffsFor, tierDiff, type Versions } from './diffs';
import { hidesStateFile, seesPath } from './hidden-claims';
import { perViewer } from './per-viewer';
import { marksKernel, notFound } from './policy';
import { shownId, withoutHidden } from './redaction';
import type { Viewer, Viewpoint } from './viewer';
import { wholeOf } from './whole';

/** A change begins with the version that the one before it left, so a walk asks for each twice. */
const recentVersionsOf = derive(
  (brain: Brain) =>
    new LRUCache<string, string>({
      max: 4,
      memoMethod: (blob) => decode(brain.history().version(blob))?.text ?? '',
    }),
);

export function versionText(brain: Brain, blob: string | null): string | null {
  return blob === null ? null : recentVersionsOf(brain).memo(blob);
}

/** A note that was marked as kernel at the time stays hidden, even if it has lost the mark since. */
export function wasKernel(viewer: Viewer, path: string, versions: (string | null)[]): boolean {
  return (
    (viewer.human || viewer.principal.forPerson === true) &&
    MARKDOWN_FILE.test(originalOf(path)) &&
    versions.some((text) => marksKernel(text ?? ''))
  );
}

/** Most changes are to a few files. */
const seenPathsFor = perViewer((whole) => deriveByText((path) => seesPath(whole, path)));

/** What the viewer sees of a change. A field that is not named here does not show. */
function seenChange(whole: Viewpoint, change: ChangeRecord): ChangeRecord | undefined {
  const { brain, viewer } = whole;
  const { version, id, at, action, undoes, tier } = change;
  const isSeen = seenPathsFor(whole);
  const files = change.files.filter(({ path }) => isSeen(path));
  if (tier ? viewer.role !== 'owner' : files.length === 0) return undefined;
  const [by, summary] = [shownId(whole, change.by), withoutHidden(brain, viewer, change.summary)];
  return { version, id, at, action, undoes, tier, by, summary, files, logs: [] };
}

/** The history as one viewer sees it. Earlier versions of files come only as diffs, from `diffsOf`. */
export function seenHistory(whole: Viewpoint): ChangeLog {
  const { brain } = whole;
  const seen = (changes: ChangeRecord[]) =>
    changes.flatMap((each) => seenChange(whole, each) ?? []);
  const hasPath = seenPathsFor(whole);
  const finders = memoize((author) =>
    changeFinder(brain, { author: [author], hasPath }, 1, (change) => !!seenChange(whole, change)),
  );
  return {
    indexing: () => brain.history().indexing(),
    authors() {
      const authors = brain.history().authors();
      return authors.filter((by) => finders(by)(1).length > 0).map((by) => shownId(whole, by));
    },
    part({ author, action, path, words }, size, before) {
      const isNamed = (by: string) => author?.includes(shownId(whole, by));
      const filter = {
        author: author && brain.history().authors().filter(isNamed),
        action,
        words,
        path: path?.filter(hasPath),
        hasPath,
      };
      const { changes, rest } = brain.history().part(filter, size, before);
      return { changes: seen(changes), rest };
    },
    within: (span, isWanted) =>
      seen(brain.history().within(span, isWanted && ((path) => isWanted(path) && hasPath(path)))),
    giveWay: () => brain.history().giveWay(),
    find(id) {
      const change = brain.history().find(id);
      return change && seenChange(whole, change);
    },
    undoneBy: (id) => brain.history().undoneBy(id),
    version() {
      throw notFound('version');
    },
  };
}

/** A file that the viewer may read now may have been hidden then. */
export function seesVersions(whole: Viewpoint, { path, before, after }: Versions): boolean {
  const wasHidden = [before, after].some((text) => {
    const version = editedFile(whole.brain, { path, text });
    // A project agent may have the name that a personal one once had.
    const zone = version && whole.viewer.role === 'fork' ? parseAgent(version)?.zone : undefined;
    if (zone && zone !== 'project') return true;
    return version && hidesStateFile(whole, version);
  });
  return !wasHidden && !wasKernel(whole.viewer, path, [before, after]);
}

/** Both texts of each file of a change that the viewer may read. Their hidden lines are not folded yet. */
export function writtenVersions(
  { brain: anyBrain, viewer }: Viewpoint,
  { files }: Pick<ChangeRecord, 'files'>,
): Versions[] {
  const brain = wholeOf(anyBrain);
  return files
    .filter(({ path }) => seesPath({ brain, viewer }, path))
    .map(({ path, before, after }) => ({
      path,
      before: versionText(brain, before),
      after: versionText(brain, after),
    }))
    .filter((versions) => seesVersions({ brain, viewer }, versions));
}

export function diffOf({ brain, viewer }: Viewpoint, { path, before, after }: Versions): Diff {
  return diffFor(wholeOf(brain), viewer, path, before, after);
}

export function diffsOf(viewpoint: Viewpoint, change: ChangeRecord): Diff[] {
  if (change.tier) return [tierDiff(change.tier)];
  return diffsFor(wholeOf(viewpoint.brain), viewpoint.viewer, writtenVersions(viewpoint, change));
}
