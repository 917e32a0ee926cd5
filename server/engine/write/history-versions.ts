import { storedVersions } from '@/lib/base/secrets/stored-versions';
import { decode, encode } from '@/lib/base/text/encoding';
import type { ChangeRecord } from '@/lib/brain/change';
import { STATE_FOLDER } from '../files/file-index';
import { BRANCH, type HistoryRepository } from '../history/history-repository';

type Sides<Version> = Record<'before' | 'after', Version>;

/** A side that holds no credential is returned as the same object. */
export function withoutCredentials(sides: Sides<Buffer | undefined>): Sides<Buffer | undefined> {
  const [before, after] = [sides.before, sides.after].map((bytes) => bytes && decode(bytes));
  const stored = storedVersions(before?.text ?? '', after?.text ?? '');
  return {
    before:
      before && stored.before !== before.text
        ? encode(stored.before, before.encoding)
        : sides.before,
    after:
      after && stored.after !== after.text ? encode(stored.after, after.encoding) : sides.after,
  };
}

export function saveVersions(
  repository: HistoryRepository,
  sides: Sides<Buffer | undefined>,
): Sides<string | null> {
  const { before, after } = withoutCredentials(sides);
  const save = (bytes: Buffer | undefined) => (bytes ? repository.saveVersion(bytes) : null);
  return { before: save(before), after: save(after) };
}

/** Stores the commit of a change, on top of `parent`, and returns its id. */
export function commitChange(
  repository: HistoryRepository,
  { id, by, at, summary, files }: ChangeRecord,
  parent: string | undefined,
): string {
  const versions = files.flatMap((file) =>
    (['before', 'after'] as const).flatMap((side): [string, string][] =>
      file[side] ? [[`${side}/${file.path}`, file[side]]] : [],
    ),
  );
  // In English: the message of a commit.
  return repository.commit(versions, parent, by, Date.parse(at), `${summary}\n\nChange: ${id}`);
}

/** The file that makes `commit` the history's last, for a transaction. */
export function branchAt(commit: string) {
  return { path: `${STATE_FOLDER}/history.git/${BRANCH}`, bytes: Buffer.from(`${commit}\n`) };
}
