import type { Brain } from '@/lib/brain/brain';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { marksKernel, mayRead, notFound } from '@/lib/policy/policy';
import type { Viewer } from '@/lib/policy/viewer';
import { decode } from '@/lib/text/encoding';
import type { ChangedFile, ChangeRecord } from './change';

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
