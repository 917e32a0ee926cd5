import { mkdirSync } from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import type { z } from 'zod';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { readJson } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';

/** Undefined when the file does not exist. */
export function readPrivateFile<Data>(file: string, schema: z.ZodType<Data>): Data | undefined {
  const data = readJson(file, schema);
  if (data === null) throw new Refusal('invalid', say('cli.private-file-damaged', { file }));
  return data;
}

/** Reads, changes and replaces a 0600 file in COSMOS_HOME, under a cross-process lock. */
export async function updatePrivateFile<Data>(
  file: string,
  schema: z.ZodType<Data>,
  change: (current: Data | undefined) => Data,
): Promise<Data> {
  let release;
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    release = await lockfile.lock(file, {
      realpath: false,
      stale: 5000,
      retries: { retries: 80, minTimeout: 20, maxTimeout: 100 },
    });
  } catch (error) {
    throw new Refusal('unavailable', say('cli.home-unwritable', { file, cause: messageOf(error) }));
  }
  try {
    const next = change(readPrivateFile(file, schema));
    replaceJson(file, next);
    return next;
  } finally {
    await release();
  }
}
