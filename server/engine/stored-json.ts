import { readFileSync } from 'node:fs';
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
