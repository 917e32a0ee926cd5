import { createHash } from 'node:crypto';
import { readFileSync, type Stats } from 'node:fs';
import { classOfName } from '@/lib/access/classes';
import { decode, encode, plainUtf8, type Encoding } from '@/lib/base/text/encoding';
import type { BrainFile } from '@/lib/brain/brain';
import type { Diagnostic } from '@/lib/contract/common';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { describeFault, isPassing } from '@/server/system/faults';
import { withoutLinks } from '@/server/system/paths';

interface Content {
  text: string;
  encoding: Encoding;
  problem?: Diagnostic;
}

export function revisionOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 16);
}

export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** The tier lives in this secret file, so the engine reads it. No other secret is ever read. */
const MACHINE_FILE = /^brain-compose\.local\.ya?ml$/i;

/** A file of the index. Its content is read when it is first needed. */
export class DiskFile implements BrainFile {
  readonly bytes: number;
  readonly modifiedAt: number;
  readonly stamp: string;
  /** Its read met a passing fault, so the index replaces it at the next look. */
  mustReread = false;
  private loaded: Content | undefined;
  private hash: string | undefined;

  constructor(
    private readonly root: string,
    readonly path: string,
    readonly realPath: string,
    stats: Stats,
    private readonly retry?: (path: string) => void,
  ) {
    this.bytes = stats.size;
    this.modifiedAt = Math.round(stats.mtimeMs);
    this.stamp = stampOf(stats);
  }

  get text(): string {
    return this.content.text;
  }

  get encoding(): Encoding {
    return this.content.encoding;
  }

  get problem(): Diagnostic | undefined {
    return this.content.problem;
  }

  /** Hashed on demand, which a cold start cannot afford for every file. `encode` is exact. */
  get revision(): string {
    return (this.hash ??= revisionOf(encode(this.text, this.encoding)));
  }

  /** File times are coarse: two writes in quick succession can leave the same stamp. */
  isCurrent(stats: Stats): boolean {
    if (this.stamp !== stampOf(stats) || this.mustReread) return false;
    if (!this.wasRead || Date.now() - stats.ctimeMs > 2000) return true;
    return new DiskFile(this.root, this.path, this.realPath, stats).text === this.text;
  }

  get wasRead(): boolean {
    return this.loaded !== undefined;
  }

  private get content(): Content {
    return (this.loaded ??= this.load());
  }

  private load(): Content {
    const { path, realPath } = this;
    const failed = (code: string, message: Text): Content => ({
      text: '',
      encoding: plainUtf8,
      problem: { code, severity: 'error', message, path },
    });
    if (classOfName(realPath) === 'secret' && !MACHINE_FILE.test(realPath)) {
      return failed('unreadable', say('engine.secret-file', { path }));
    }
    if (this.bytes > limits.fileBytes) {
      return failed('too_large', say('engine.file-too-large', { path }));
    }
    try {
      const absolute = `${this.root}/${realPath}`;
      // The file may have become a link since it was indexed, and the policy has not seen that yet.
      if (withoutLinks(absolute) !== absolute) {
        return failed('unreadable', say('engine.changed-during-read', { path }));
      }
      return (
        decode(readFileSync(absolute)) ??
        failed('unreadable', say('engine.file-not-text', { path }))
      );
    } catch (error) {
      this.mustReread = isPassing(error);
      if (this.mustReread) this.retry?.(path);
      return failed(
        'unreadable',
        say('engine.cannot-be-read', { path, cause: describeFault(error) }),
      );
    }
  }
}
