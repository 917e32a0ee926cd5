import { computed } from '@preact/signals-core';
import { SECOND } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { toData } from '@/lib/base/yaml/tree';
import type { BrainFile } from '@/lib/brain/brain';
import { claimInFile, claimPath, claimShelving, type SettledClaim } from '@/lib/brain/claim-files';
import { claimsOf } from '@/lib/brain/claims';
import { originalOf } from '@/lib/brain/copies';
import { deriveEach } from '@/lib/brain/derive';
import { filesIn } from '@/lib/brain/documents';
import { baseName, MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { recordOf } from '@/lib/brain/records';
import type { Row } from '@/lib/brain/row';
import { hidesRecord } from './hidden-records';
import { perViewer } from './per-viewer';
import { mayRead } from './policy';
import type { Viewpoint } from './viewer';
import { wholeOf } from './whole';
function dataOf(file: BrainFile): unknown {
  return toData(parseYaml(file.text).root);
}

const decisionsFor = perViewer((whole) => {
  const hidesRow = deriveEach((row: Row) => hidesRecord(whole, 'claim', row));
  const hidesFile = deriveEach((file: BrainFile) =>
    hidesRecord(whole, 'claim', [{ id: baseName(file.path) }, dataOf(file)]),
  );

  const hidesSettled = deriveEach(({ id, row, rest }: SettledClaim) =>
    hidesRecord(whole, 'claim', [{ id: `${id}.yml` }, row, rest]),
  );

  let last = new Map<string, string>();
  /** Made from the opening time alone: a hash of the id would let a fork test its guesses. */
  const aliases = computed(() => {
    const { brain } = whole;
    // A file that the database has overtaken still tells what the claim is about.
    const hiddenInFiles = new Set(
      filesIn(brain, 'claims')
        .filter(hidesFile)
        .map((file) => claimInFile(file).claim?.id),
    );
    for (const claim of brain.settled(claimShelving).all)
      if (hidesSettled(claim)) hiddenInFiles.add(claim.id);
    const made = new Map<string, string>();
    const uses = new Map<string, number>();
    for (const { id, row, openedAt = 0 } of claimsOf(brain).values()) {
      if (!hiddenInFiles.has(id) && !hidesRow(row)) continue;
      const alias = `locked-${Math.floor(openedAt / SECOND).toString(36)}`;
      const use = (uses.get(alias) ?? 0) + 1;
      uses.set(alias, use);
      made.set(id, use === 1 ? alias : `${alias}-${use}`);
    }
    // A new map would have every claim searched for hidden names again, so an equal one is kept.
    const isSame = made.size === last.size && [...made].every(([id, to]) => last.get(id) === to);
    return isSame ? last : (last = made);
  });
  return { hidesFile, aliases };
});

/** The alias of a claim that is hidden from the viewer. Undefined for any other id. */
export function aliasOfClaim(viewpoint: Viewpoint, id: string | undefined): string | undefined {
  if (viewpoint.viewer.role !== 'fork' || id === undefined) return undefined;
  return decisionsFor(viewpoint).aliases.value.get(id);
}

/** Whether a file, or an earlier version of one, holds a claim or a lock that is hidden. */
export function hidesStateFile(viewpoint: Viewpoint, file: BrainFile): boolean {
  const folder = /^(claims|locks)\//i.exec(file.realPath)?.[1]?.toLowerCase();
  if (viewpoint.viewer.role !== 'fork' || !folder || MARKDOWN_FILE.test(file.path)) return false;
  const { row } = recordOf(file);
  const ids = [row.sess_id, row.id, row.holder, stem(originalOf(file.path))];
  if (file.problem || ids.some((id) => aliasOfClaim(viewpoint, id))) return true;
  return folder === 'claims'
    ? decisionsFor(viewpoint).hidesFile(file)
    : hidesRecord(viewpoint, 'lock', dataOf(file));
}

/** As `hidesStateFile`, without opening the file: `aliasOfClaim` has judged all that it says. */
function hidesSettledFile(viewpoint: Viewpoint, { id, row }: SettledClaim): boolean {
  return [id, row.id, row.holder].some((each) => aliasOfClaim(viewpoint, each));
}

/** The settled claims whose files the viewer may read. */
export function seenSettledClaims(viewpoint: Viewpoint): SettledClaim[] {
  const { all } = wholeOf(viewpoint.brain).settled(claimShelving);
  return [...all].filter((claim) => !hidesSettledFile(viewpoint, claim));
}

/** Whether the viewer may know of this path. Of a claim's file that is gone, nothing can be judged. */
export function seesPath(viewpoint: Viewpoint, path: string): boolean {
  const { brain, viewer } = viewpoint;
  if (!mayRead(brain, viewer, path)) return false;
  if (viewer.role !== 'fork' || !/^(claims|locks)\//i.test(path)) return true;
  const settled = wholeOf(brain).settled(claimShelving).get(stem(path));
  if (settled && path === claimPath(settled.id)) return !hidesSettledFile(viewpoint, settled);
  const file = wholeOf(brain).file(path);
  return !!file && !hidesStateFile(viewpoint, file);
}
