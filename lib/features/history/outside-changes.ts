import { SECOND } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import type { OutsideChange } from '@/lib/brain/outside';
import { say, type Text } from '@/lib/contract/message';

/** Files saved within this time of each other are listed as one change. */
const TOGETHER = 3 * SECOND;

/** The author of what was saved on disk, since a file does not say who saved it. */
const ON_DISK = 'disk';

/** Commits and saves, newest first. Saves are joined behind the gate, so a hidden one leaves no trace. */
export const outsideChangesOf = derive((brain) => {
  const changes: OutsideChange[] = [];
  let burst: (OutsideChange & { files: OutsideChange['files'][number][] }) | undefined;
  for (const change of brain.outside().changes) {
    if (change.source === 'commit') changes.push(change);
    else if (burst && burst.at - change.at <= TOGETHER) {
      burst.id = change.id;
      burst.files.push(...change.files);
      burst.private ||= change.private;
    } else changes.push((burst = { ...change, files: [...change.files] }));
  }
  return changes;
});

export function findOutsideChange(brain: Brain, id: string): OutsideChange | undefined {
  const isIt = (change: OutsideChange) => change.id === id;
  return outsideChangesOf(brain).find(isIt) ?? brain.outside().changes.find(isIt);
}

export function authorOf({ author }: OutsideChange): string {
  return author ?? ON_DISK;
}

export function describeOutside({ source, subject, files }: OutsideChange): Text {
  if (source === 'commit') return subject || say('history.commit-no-message');
  const [file] = files;
  if (!file || files.length > 1)
    return say('history.files-were-changed-disk', { count: files.length });
  if (file.after === null) return say('history.deleted-disk', { path: file.path });
  if (file.before === null) return say('history.created-disk', { path: file.path });
  return say('history.changed-disk', { path: file.path });
}
