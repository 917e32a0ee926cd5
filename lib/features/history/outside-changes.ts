import { SECOND } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { derive } from '@/lib/brain/derive';
import { ALL_TIME, type OutsideChange, type Span } from '@/lib/brain/outside';
import { say, type Text } from '@/lib/contract/message';

/** Files saved within this time of each other are listed as one change. */
const TOGETHER = 3 * SECOND;

/** The author of what was saved on disk, since a file does not say who saved it. */
const ON_DISK = 'disk';

/** Newest first. Saves are joined behind the gate, so a hidden one leaves no trace. */
export function savesWithin(brain: Brain, span: Span): OutsideChange[] {
  const bursts: (OutsideChange & { files: OutsideChange['files'][number][] })[] = [];
  for (const save of brain.outside().saves(span)) {
    const burst = bursts.at(-1);
    if (burst && burst.at - save.at <= TOGETHER) {
      burst.id = save.id;
      burst.files.push(...save.files);
      burst.private ||= save.private;
    } else bursts.push({ ...save, files: [...save.files] });
  }
  return bursts;
}

const savesOf = derive((brain) => savesWithin(brain, ALL_TIME));
const commitsOf = derive((brain) => brain.outside().commits(ALL_TIME));

/** Commits and saves, newest first. */
export const outsideChangesOf = derive((brain) =>
  [...savesOf(brain), ...commitsOf(brain)].sort((a, b) => b.at - a.at),
);

export function findOutsideChange(brain: Brain, id: string): OutsideChange | undefined {
  const change = brain.outside().find(id);
  return (change?.source === 'disk' && savesOf(brain).find((each) => each.id === id)) || change;
}

export function authorOf({ author }: OutsideChange): string {
  return author ?? ON_DISK;
}

export function describeOutside({ source, subject, files }: OutsideChange): Text {
  if (source === 'commit') return subject || say('history.untitled-commit');
  const [file] = files;
  if (!file || files.length > 1)
    return say('history.files-changed-on-disk', { count: files.length });
  if (file.after === null) return say('history.deleted-on-disk', { path: file.path });
  if (file.before === null) return say('history.created-on-disk', { path: file.path });
  return say('history.changed-on-disk', { path: file.path });
}
