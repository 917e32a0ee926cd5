import { existsSync, lstatSync, opendirSync, readFileSync } from 'node:fs';
import ignore, { type Ignore } from 'ignore';
import { classOfName } from '@/lib/access/classes';
import { limits } from '@/lib/contract/limits';
import { attempt } from '@/server/system/faults';

/** Folders that hold no part of a brain, whatever their size. */
export const SKIPPED_NAME =
  /^(\.git|\.cosmos|node_modules|\.venv|venv|__pycache__|brain-dolt|brain-secrets|\.stversions|\.[Tt]rash(es|-\d+)?)$/;
/** What Python, conda and build tools leave at the top of a folder that they can make again. */
const MADE_BY_TOOL = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG'];
const BRAIN_FILE = /\.(md|ya?ml|jsonl)$/i;
/** A folder with fewer entries, at any depth, is cheap enough to index. */
const MANY = 1000;
/** `projets/app` is a project, and `projets/app/env` is something in one. */
const INSIDE_PROJECT = 3;

/** The names of the first `MANY` entries at any depth. It reads no more than those. */
function sample(folder: string): string[] {
  const names: string[] = [];
  const waiting = [folder];
  for (let next; names.length < MANY && (next = waiting.pop());) {
    const listing = opendirSync(next);
    try {
      for (let entry; names.length < MANY && (entry = listing.readSync());) {
        if (SKIPPED_NAME.test(entry.name)) continue;
        names.push(entry.name);
        if (entry.isDirectory()) waiting.push(`${next}/${entry.name}`);
      }
    } finally {
      listing.closeSync();
    }
  }
  return names;
}

/**
 * Tells which folders are bulk: large, and no part of the brain. That git ignores a folder is not
 * enough, since real brains keep `agents/`, `todo/` and `projets/` out of git.
 */
export class Bulk {
  private readonly rules = new Map<string, Ignore>();

  constructor(private readonly root: string) {}

  /** Reads a folder's `.gitignore`. Call it before asking about what the folder holds. */
  readRules(folder: string, names: string[]): void {
    this.rules.delete(folder);
    if (!names.includes('.gitignore')) return;
    attempt(() => {
      const path = `${this.root}/${folder}/.gitignore`;
      const stats = lstatSync(path);
      if (!stats.isFile() || stats.size > limits.fileBytes) return;
      this.rules.set(folder, ignore({ allowRelativePaths: true }).add(readFileSync(path, 'utf8')));
    });
  }

  isBulk(folder: string): boolean {
    const segments = folder.split('/');
    const inProject = segments.length >= INSIDE_PROJECT;
    const pathClass = classOfName(`${folder}/`);
    if (folder === '' || pathClass === 'ledger') return false;
    const absolute = `${this.root}/${folder}`;
    const madeByTool = MADE_BY_TOOL.some((name) => existsSync(`${absolute}/${name}`));
    const ignored = inProject || pathClass === 'other' ? this.howIgnored(segments) : undefined;
    if (!madeByTool && !ignored) return false;
    const names = attempt(() => sample(absolute)) ?? [];
    if (names.length < MANY) return false;
    if (madeByTool || (inProject && ignored === 'by-name')) return true;
    return names.filter((name) => BRAIN_FILE.test(name)).length < MANY / 10;
  }

  /** As in git, the nearest `.gitignore` that has something to say decides. */
  private howIgnored(segments: string[]): 'by-name' | 'with-parent' | undefined {
    for (let depth = segments.length - 1; depth >= 0; depth--) {
      const rules = this.rules.get(segments.slice(0, depth).join('/'));
      const below = segments.slice(depth);
      const verdict = rules?.test(`${below.join('/')}/`);
      if (verdict?.unignored) return undefined;
      if (!verdict?.ignored) continue;
      const inherited = below.length > 1 && rules?.ignores(`${below.slice(0, -1).join('/')}/`);
      return inherited ? 'with-parent' : 'by-name';
    }
    return undefined;
  }
}
