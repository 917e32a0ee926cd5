import { SECOND } from '@/lib/base/time';
import { parseYaml } from '@/lib/base/yaml/parse';
import { toData } from '@/lib/base/yaml/tree';
import type { BrainFile } from '@/lib/brain/brain';
import type { Claim } from '@/lib/brain/claim';
import { filesOfClaim } from '@/lib/brain/claim-files';
import { originalOf } from '@/lib/brain/copies';
import { deriveByText, deriveEach } from '@/lib/brain/derive';
import { baseName, MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import { recordOf } from '@/lib/brain/records';
import { matching, selectedList } from '@/lib/brain/selected-list';
import { claimsWhere } from '@/lib/brain/stored-claims';
import { hidesRecord } from './hidden-records';
import { perViewer } from './per-viewer';
import { mayRead } from './policy';
import type { Reader, Viewpoint } from './viewer';
import { wholeOf } from './whole';
function dataOf(file: BrainFile): unknown {
  return toData(parseYaml(file.text).root);
}

const decisionsFor = perViewer((whole) => {
  const { brain } = whole;
  const hidesData = (path: string, data: unknown) =>
    hidesRecord(whole, 'claim', [{ id: baseName(path) }, data]);
  const hidesFile = deriveEach((file: BrainFile) => hidesData(file.path, dataOf(file)));
  const hides = deriveEach(
    ({ id, row }: Claim) =>
      hidesRecord(whole, 'claim', row) ||
      // A file that the database has overtaken still tells what the claim is about.
      filesOfClaim(brain, id).some(({ path, data }) => hidesData(path, JSON.parse(data))),
  );

  /** Made from the opening time alone: a hash of the id would let a fork test its guesses. */
  function aliasOf(id: string): string | undefined {
    const claim = brain.claims().get(id);
    if (!claim || !hides(claim)) return undefined;
    const second = Math.floor((claim.openedAt ?? 0) / SECOND);
    const alias = `locked-${second.toString(36)}`;
    const use = hiddenIn(second).findIndex((each) => each.id === id) + 1;
    return use > 1 ? `${alias}-${use}` : alias;
  }

  function hiddenIn(second: number): Claim[] {
    const values = [second * SECOND, (second + 1) * SECOND];
    return [
      ...claimsWhere(brain, { where: 'openedAt >= ? AND openedAt < ?', values, order: 'id' }),
    ].filter((each) => hides(each));
  }

  // Any word of a text may be a claim's id, and few change their answer when a claim comes.
  const aliases = deriveByText(aliasOf);
  return { hidesFile, hiddenIn, aliases };
});

/** The alias of a claim that is hidden from the viewer. Undefined for any other id. */
export function aliasOfClaim(viewpoint: Viewpoint, id: string | undefined): string | undefined {
  if (viewpoint.viewer.role !== 'fork' || id === undefined) return undefined;
  return decisionsFor(viewpoint).aliases(id);
}

/** The claim that the viewer knows by this id or alias. `whole` has the whole brain. */
export function claimKnownAs(whole: Viewpoint, name: string): Claim | undefined {
  const claim = whole.brain.claims().get(name);
  if (claim) return aliasOfClaim(whole, name) ? undefined : claim;
  const [, second, use = '1'] = /^locked-([\da-z]{1,8})(?:-(\d+))?$/.exec(name) ?? [];
  if (whole.viewer.role !== 'fork' || !second) return undefined;
  return decisionsFor(whole).hiddenIn(parseInt(second, 36))[Number(use) - 1];
}

/** The files of claims that have any of the terms, as the viewer may read them. */
export function claimFilesWithWords({ brain }: Reader, terms: string[], most: number): BrainFile[] {
  const selection = { table: 'claim_files', ...matching('words', terms, 'savedAt DESC, id') };
  const found = selectedList(wholeOf(brain), selection, ({ path }: { path: string }) => path);
  return found.slice(0, most).flatMap((path) => brain.file(path) ?? []);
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

/** Whether the viewer may know of this path. Of a claim's file that is gone, nothing can be judged. */
export function seesPath(viewpoint: Viewpoint, path: string): boolean {
  const { brain, viewer } = viewpoint;
  if (!mayRead(brain, viewer, path)) return false;
  if (viewer.role !== 'fork' || !/^(claims|locks)\//i.test(path)) return true;
  const file = wholeOf(brain).file(path);
  return !!file && !hidesStateFile(viewpoint, file);
}
