import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { faultCode } from '@/server/system/faults';

/** Undefined when there is no such file, and null when it cannot be read. */
export function readJson<Data>(path: string, schema: z.ZodType<Data>): Data | null | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    return ['ENOENT', 'ENOTDIR'].includes(faultCode(error) ?? '') ? undefined : null;
  }
}

/** Replaces a private file in COSMOS_HOME, whole or not at all. */
export function writePrivately(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}

export function writeJson(path: string, data: object): void {
  writePrivately(path, `${JSON.stringify(data, null, 2)}\n`);
}
