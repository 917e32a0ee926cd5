import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { faultCode } from '@/server/system/faults';
import { attempt } from './faults';

/** Undefined when there is no such file, and null when it cannot be read. */
export function readJson<Data>(path: string, schema: z.ZodType<Data>): Data | null | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(faultCode(error) ?? '') ? undefined : null;
  }
}

/** Undefined for a file that cannot be read. */
export const textAt = (...path: string[]) => attempt(() => readFileSync(join(...path), 'utf8'));

/** None for a folder that cannot be read. */
export const entriesIn = (folder: string) =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const isFolder = (path: string) => !!attempt(() => statSync(path).isDirectory());

/** Fills `bytes` from a place in a file, and gives the part that was filled. */
export function readInto(bytes: Buffer, path: string, position: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  } finally {
    closeSync(descriptor);
  }
}
