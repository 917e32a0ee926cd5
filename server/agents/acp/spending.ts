import { createHash } from 'node:crypto';
import path from 'node:path';
import { z } from 'zod';
import { readJson } from '@/server/system/read-file';
import { replaceJson } from '@/server/system/replace-file';

const keptSchema = z.object({ version: z.literal(1), totalUsd: z.number() });

/** An agent reports the cost of its whole conversation, of which earlier attempts counted a part. */
export class Spending {
  private before = 0;
  private total?: number;
  private file?: string;

  constructor(private readonly folder: string) {}

  /** What this attempt has cost. */
  get costUsd(): number | undefined {
    return this.total === undefined ? undefined : this.total - this.before;
  }

  open(session: string, resumes: boolean): void {
    const name = createHash('sha256').update(session).digest('hex');
    this.file = path.join(this.folder, `${name}.json`);
    if (resumes) this.before = readJson(this.file, keptSchema)?.totalUsd ?? 0;
  }

  take(total: number): void {
    // This agent counts from nothing in each process.
    if (total < this.before) this.before = 0;
    this.total = total;
  }

  async keep(): Promise<void> {
    const { file, total: totalUsd } = this;
    if (file && totalUsd !== undefined) replaceJson(file, { version: 1, totalUsd });
  }
}
