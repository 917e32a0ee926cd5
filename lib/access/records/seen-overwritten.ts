import { z } from 'zod';
import { firstOf, groupBy } from '@/lib/base/lists';
import { applyAgain, isLost, type Edit } from '@/lib/base/merge/lost-edit';
import { maskText, unmask } from '@/lib/base/secrets/mask';
import { DAY } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { ChangedFile, ChangeFilter, ChangeRecord } from '@/lib/brain/change';
import { changesOf } from '@/lib/brain/change-walk';
import { derive } from '@/lib/brain/derive';
import { ledger } from '@/lib/brain/ledger';
import { YAML_FILE } from '@/lib/brain/paths';
import type { Translatable } from '@/lib/contract/message';
import { unlessRefused } from '@/lib/contract/refusals';
import type { Overwritten } from '@/lib/contract/views/history';
import { diffOf, seesVersions, versionText } from '../changes';
import { accessTo } from '../policy';
import { seesSessions, type Reader } from '../viewer';
import { wholeOf } from '../whole';

/** Only this many of the latest changes are looked at. */
const MOST_CHANGES = 300;
const LIFETIME = 90 * DAY;

/** The changes that a person has applied again, or let go. */
export const settledLog = ledger(
  'overwritten',
  z.object({ path: z.string(), changes: z.array(z.string()) }),
);

type Write = ChangedFile & { change: ChangeRecord };

/** Writes of one file that followed each other with nothing from outside in between. */
type Stretch = Edit & { writes: Write[] };

const isPerson = (by: string) => by === 'owner' || by.startsWith('fork:');

/** By path, oldest first. */
const recentWritesOf = derive((brain) => {
  const latest = (filter: ChangeFilter) => firstOf(changesOf(brain, filter), MOST_CHANGES);
  const byPeople = latest({ author: brain.history().authors().filter(isPerson) });
  const paths = new Set(byPeople.flatMap(({ files }) => files.map(({ path }) => path)));
  const writes = latest({ path: [...paths] })
    .reverse()
    .flatMap((change) => change.files.map((file): Write => ({ ...file, change })));
  return groupBy(
    writes.filter(({ path }) => paths.has(path)),
    ({ path }) => path,
  );
});

/** The stretches of which nothing is left in `text`, and which no later write took back. */
function lostAmong(brain: Brain, writes: Write[], text: string | null): Stretch[] {
  const stretchOf = (part: Write[]): Stretch => ({
    writes: part,
    before: versionText(brain, part[0]?.before ?? null),
    after: versionText(brain, part.at(-1)?.after ?? null),
  });
  const parts: Write[][] = [];
  for (const [index, write] of writes.entries()) {
    if (writes[index - 1]?.after === write.before) parts.at(-1)?.push(write);
    else parts.push([write]);
  }
  const stretches = parts.map(stretchOf);
  return stretches.flatMap((whole, index) => {
    if (whole.after === text) return [];
    // A checkout may take back only the last few writes of a stretch.
    for (let start = 0; start < whole.writes.length; start++) {
      const edit = stretchOf(whole.writes.slice(start));
      if (!isLost(edit, text)) continue;
      const wasTakenBack = stretches
        .slice(index + 1)
        .some(({ before, after }) => !isLost(edit, before) && isLost(edit, after));
      return wasTakenBack ? [] : [edit];
    }
    return [];
  });
}

/** Finding what is lost reads old versions, so it is done once for each state of a file. */
const lastFound = derive(() => new Map<string, { state: string; lost: Stretch[] }>());

function lostIn(brain: Brain, path: string): Stretch[] {
  const writes = recentWritesOf(brain).get(path) ?? [];
  const file = brain.file(path);
  if (file?.problem) return [];
  const state = [file?.revision, writes[0]?.change.id, writes.at(-1)?.change.id].join();
  const known = lastFound(brain).get(path);
  if (known?.state === state) return known.lost;
  const text = file ? maskText(file.text) : null;
  // A version that the history no longer holds cannot be applied again.
  let lost = unlessRefused(() => lostAmong(brain, writes, text)) ?? [];
  // Notes are rewritten all the time. One whose lines were replaced by others has simply moved on.
  if (!YAML_FILE.test(path)) lost = lost.filter((edit) => !applyAgain(edit, text).clashes);
  lastFound(brain).set(path, { state, lost });
  return lost;
}

const settledOf = derive((brain) => {
  const lines = settledLog.linesOf(brain);
  return new Set(lines.flatMap(({ path, changes }) => changes.map((id) => `${id} ${path}`)));
});

/** What this viewer could bring back in a file: their own edits, or any if they serve the brain. */
export function recoveryOf(reader: Reader, path: string) {
  const { viewer } = reader;
  const brain = wholeOf(reader.brain);
  if (!viewer.human || accessTo(brain, viewer, path) !== 'edit') return undefined;
  const isOpen = ({ change, declared }: Write) =>
    !declared &&
    (seesSessions(viewer) ? isPerson(change.by) : change.by === viewer.id) &&
    !settledOf(brain).has(`${change.id} ${path}`) &&
    !brain.isPast(Date.parse(change.at) + LIFETIME);
  const lost = lostIn(brain, path).filter(
    (edit) => edit.writes.some(isOpen) && seesVersions({ brain, viewer }, { path, ...edit }),
  );
  if (lost.length === 0) return undefined;

  const file = brain.file(path);
  const before = file ? maskText(file.text) : null;
  let [text, replaces] = [before, false];
  // The last version of a deleted file holds all the edits before it.
  for (const edit of file ? lost : lost.slice(-1)) {
    if (!isLost(edit, text)) continue;
    const again = applyAgain(edit, text);
    [text, replaces] = [again.text, replaces || again.replaces];
  }
  // A fork is not told of a difference in lines that it cannot see.
  if (!diffOf(reader, { path, before, after: text }).patch) return undefined;
  const ids = lost.flatMap(({ writes }) => writes.map(({ change }) => change.id));
  const lastVersion = lost.at(-1)?.writes.at(-1)?.after;
  return { ids, replaces, file, lastVersion, text: text && unmask(text, file?.text ?? '') };
}

/** The files in which a change from outside has wiped out edits that were made through Cosmos. */
export function overwrittenFor(reader: Reader): Translatable<Overwritten>[] {
  // Today and the notifications must not wait for a first reading of the history.
  if (!reader.viewer.human || reader.brain.history().indexing()) return [];
  return [...recentWritesOf(wholeOf(reader.brain)).keys()].flatMap((path) => {
    const recovery = recoveryOf(reader, path);
    if (!recovery) return [];
    const changes = recovery.ids
      .flatMap((id) => reader.brain.history().find(id) ?? [])
      .map(({ id, summary, at }) => ({ id, summary, at }));
    return { path, deleted: !recovery.file, changes };
  });
}
