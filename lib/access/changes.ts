import { decode } from '@/lib/base/text/encoding';
import type { Brain } from '@/lib/brain/brain';
import type { ChangedFile, ChangeRecord } from '@/lib/brain/change';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import type { Diff } from '@/lib/contract/write';
import { diffFor, tierDiff } from './diffs';
import { marksKernel, mayRead, notFound } from './policy';
import type { Viewer } from './viewer';

export function versionText(brain: Brain, blob: string | null): string | null {
  return blob === null ? null : (decode(brain.history().version(blob))?.text ?? '');
}

export function visibleFiles(brain: Brain, viewer: Viewer, change: ChangeRecord): ChangedFile[] {
  return change.files.filter(({ path }) => mayRead(brain, viewer, path));
}

/** A note that was marked as kernel at the time stays hidden, even if it has lost the mark since. */
export function wasKernel(viewer: Viewer, path: string, versions: (string | null)[]): boolean {
  return (
    (viewer.human || viewer.principal.forPerson === true) &&
    MARKDOWN_FILE.test(path) &&
    versions.some((text) => marksKernel(text ?? ''))
  );
}

export function seesChange(brain: Brain, viewer: Viewer, change: ChangeRecord): boolean {
  if (change.tier) return viewer.role === 'owner';
  return change.files.some(({ path }) => mayRead(brain, viewer, path));
}

export function visibleChange(brain: Brain, viewer: Viewer, id: string): ChangeRecord {
  const change = brain.history().find(id);
  if (!change || !seesChange(brain, viewer, change)) throw notFound('change');
  return change;
}

export function diffsOf(brain: Brain, viewer: Viewer, change: ChangeRecord): Diff[] {
  if (change.tier) return [tierDiff(change.tier)];
  return visibleFiles(brain, viewer, change).flatMap(({ path, ...blobs }) => {
    const [before, after] = [versionText(brain, blobs.before), versionText(brain, blobs.after)];
    return wasKernel(viewer, path, [before, after])
      ? []
      : [diffFor(brain, viewer, path, before, after)];
  });
}
