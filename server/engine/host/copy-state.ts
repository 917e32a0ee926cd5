import { createHash, randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Brain } from '@/lib/brain/brain';
import type { Copy, CopyValue } from '@/lib/brain/copy';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { Store } from '@/server/store/store';
import { describeFault, faultCode } from '@/server/system/faults';
import { AUDIT_FILE } from '../history/audit-log';
import { readJson } from '../stored-json';

const keptSchema = z.object({ version: z.literal(1), value: z.unknown() });
const identitySchema = z.object({ version: z.literal(1), id: z.string().regex(/^[0-9a-f]{8}$/) });
const FILE_OPTIONS = { mode: 0o600, flush: true };

export function homeRefusal(error: unknown): Refusal {
  return new Refusal(
    'unavailable',
    say('engine.cosmos-cannot-keep-own', { cause: describeFault(error) }),
  );
}

/** The `Copy` of a brain on disk, stored in its copy folder with one small file for each key. */
export class CopyState implements Copy {
  private knownId: string | undefined;
  private readonly written = new Map<string, boolean>();

  constructor(
    private readonly folder: string,
    _store: Store,
    private readonly brain: Pick<Brain, 'file'> & { root: string },
  ) {}

  get id(): string {
    if (this.knownId) return this.knownId;
    const fresh = randomBytes(4).toString('hex');
    try {
      this.knownId = this.storeId(fresh);
    } catch (error) {
      // Reading needs no home. A write that does need it is refused in `stage`, with the cause.
      if (!faultCode(error)) throw error;
      this.knownId = fresh;
    }
    return this.knownId;
  }

  recall(key: string): unknown {
    const kept = readJson(this.pathOf(key), keptSchema);
    return kept && kept.value;
  }

  knows(key: string): boolean {
    return fs.existsSync(`${this.pathOf(key)}.tmp`) || fs.existsSync(this.pathOf(key));
  }

  wrote(logPath: string): boolean {
    const audit = join(this.brain.root, AUDIT_FILE);
    const found =
      this.written.get(logPath) ??
      (fs.existsSync(audit) && fs.readFileSync(audit).includes(JSON.stringify(logPath)));
    this.written.set(logPath, found);
    return found;
  }

  isCurrent(logPath: string): boolean {
    const path = join(this.brain.root, logPath);
    const stats = fs.existsSync(path) ? fs.statSync(path) : undefined;
    return (stats?.isFile() ? stats.size : undefined) === this.brain.file(logPath)?.bytes;
  }

  /**
   * Does all that can fail before the brain is written, under its write lock. The function that it
   * returns puts the values in place, and is called once the write is made.
   */
  stage(values: readonly CopyValue[]): () => void {
    const files = new Map(values.map((kept) => [this.pathOf(kept.key), kept]));
    try {
      if (files.size > 0) {
        this.storeId(this.id);
        fs.mkdirSync(join(this.folder, 'kept'), { recursive: true });
      }
      for (const [path, kept] of files)
        fs.writeFileSync(`${path}.tmp`, JSON.stringify({ version: 1, ...kept }), FILE_OPTIONS);
    } catch (error) {
      throw homeRefusal(error);
    }
    return () => files.forEach((_kept, path) => fs.renameSync(`${path}.tmp`, path));
  }

  private pathOf(key: string): string {
    const name = createHash('sha256').update(key).digest('hex').slice(0, 32);
    return join(this.folder, 'kept', `${name}.json`);
  }

  /** Stores `id` unless the copy has one, and returns the one that it then has. */
  private storeId(id: string): string {
    const path = join(this.folder, 'copy.json');
    const stored = readJson(path, identitySchema);
    if (stored) return stored.id;
    const draft = `${path}.${id}.tmp`;
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(
      draft,
      JSON.stringify({ version: 1, id, brain: this.brain.root }),
      FILE_OPTIONS,
    );
    try {
      // Unlike a rename, a link fails if another engine got there first.
      fs.linkSync(draft, path);
      fs.rmSync(draft);
    } catch {
      // Or the file is damaged, or this file system has no links.
      if (readJson(path, identitySchema)) fs.rmSync(draft);
      else fs.renameSync(draft, path);
    }
    return readJson(path, identitySchema)?.id ?? id;
  }
}
