import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { MINUTE } from '@/lib/base/time';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { attempt, describeFault, faultCode } from './faults';
import { followLinks } from './paths';

// The library names its drafts by this, which a bundle of ES modules does not have.
globalThis.__filename ??= import.meta.url;

/** A draft is named like `settings.json.2841`, as a person's backup may be. This mode tells them apart. */
const DRAFT_MODE = 0o200;

/** A fault of the system as a refusal that names the path. Any other error is left as it is. */
export function writeRefusal(file: string, error: unknown, { inHome = false } = {}): unknown {
  if (error instanceof Refusal || !faultCode(error)) return error;
  const cause = describeFault(error);
  return new Refusal(
    'unavailable',
    inHome
      ? say('store.cannot-write', { path: file, cause })
      : say('cli.file-unwritable', { file, cause }),
  );
}

/** Deletes the drafts that killed writes left in a folder, of files whose name starts with `prefix`. */
export function removeDrafts(folder: string, prefix = ''): void {
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    if (!name.startsWith(prefix) || !/\.(\d+|(cosmos-)?[0-9a-f]+\.tmp)$/.test(name)) continue;
    attempt(() => {
      const { mode, size, mtimeMs } = fs.lstatSync(join(folder, name));
      const isDraft = name.endsWith('.tmp') || size === 0 || (mode & 0o777) === DRAFT_MODE;
      // A younger one may be another process's, and still in use.
      if (isDraft && mtimeMs < Date.now() - MINUTE) fs.rmSync(join(folder, name));
    });
  }
}

/** Writes a file whole or not at all, through a link if it is one. By default it is a private one in COSMOS_HOME. */
export function replaceFile(
  file: string,
  text: string,
  { mode = 0o600, inHome = true } = {},
): void {
  try {
    const target = followLinks(file);
    fs.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    removeDrafts(dirname(target), `${basename(target)}.`);
    writeFileAtomic.sync(target, '', {
      mode,
      // The library's own write stops without an error when the disk fills halfway. This one throws.
      tmpfileCreated(draft) {
        attempt(() => fs.chmodSync(draft, DRAFT_MODE));
        fs.writeFileSync(draft, text);
      },
    });
  } catch (error) {
    throw writeRefusal(file, error, { inHome });
  }
}

export function replaceJson(file: string, data: unknown): void {
  replaceFile(file, `${JSON.stringify(data, null, 2)}\n`);
}
