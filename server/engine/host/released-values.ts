import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { attempt } from '@/server/system/faults';
import { readJson } from '@/server/system/read-file';

const fileSchema = z.object({ version: z.literal(1), value: z.unknown() });
const BATCH = 200;

/**
 * Moves the `kept/` folder of earlier releases into the store. It can hold 100,000 files, so they
 * go a batch at a time, and `read` answers for those that have not gone yet.
 */
export class ReleasedValues {
  private readonly folder: string;
  private isLeft: boolean;

  constructor(copyFolder: string) {
    this.folder = join(copyFolder, 'kept');
    this.isLeft = existsSync(this.folder);
  }

  /** The value as JSON: `null` if its file is damaged, and none if its first write was cut short. */
  read(name: string): { value: string | null } | undefined {
    if (!this.isLeft) return undefined;
    const path = join(this.folder, `${name}.json`);
    const file = readJson(path, fileSchema);
    if (file !== undefined) return { value: JSON.stringify(file?.value ?? null) };
    return existsSync(`${path}.tmp`) ? { value: null } : undefined;
  }

  /** Each step stores one batch, and only then deletes its files. */
  *migrate(store: (names: string[]) => void): Generator<void> {
    if (!this.isLeft) return;
    const files = readdirSync(this.folder);
    while (files.length > 0) {
      const batch = files.splice(-BATCH);
      store(batch.map((file) => file.replace(/\..*/, '')));
      for (const file of batch) attempt(() => rmSync(join(this.folder, file)));
      if (files.length > 0) yield;
    }
    attempt(() => rmdirSync(this.folder));
    this.isLeft = false;
  }
}
