import { statSync } from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { attempt } from '@/server/system/faults';
import { expandHome, withoutLinks } from '@/server/system/paths';

const REMEMBERED = 5000;

/** Tells which of the paths that sessions name lie in the brain, by whatever link they were reached. */
export class Places {
  private readonly realFolders = new LRUCache<string, string>({
    max: REMEMBERED,
    memoMethod: (folder) => attempt(() => withoutLinks(folder)) ?? folder,
  });

  constructor(
    readonly root: string,
    /** Outside the brain, where the workers of its runs have their folders. */
    private readonly copyFolder?: string,
  ) {}

  /** Relative to the brain for a file in it, and absolute for any other. */
  locate(named: string, folder: string | undefined): string {
    const absolute = path.resolve(folder ?? '/', expandHome(named)).replaceAll('\\', '/');
    return (
      this.inBrain(absolute) ??
      this.inBrain(`${this.realFolders.memo(path.dirname(absolute))}/${path.basename(absolute)}`) ??
      absolute
    );
  }

  isInBrain(folder: string): boolean {
    // Its name is a hash of the brain's path, so it is known by whatever link it was reached.
    const own = this.copyFolder && path.basename(this.copyFolder);
    return (
      (!!own && folder.split(/[\\/]/).includes(own)) ||
      this.inBrain(`${folder}/`) !== undefined ||
      this.inBrain(`${this.realFolders.memo(folder)}/`) !== undefined
    );
  }

  sizeOf(located: string): number {
    return attempt(() => statSync(path.resolve(this.root, located)).size) ?? 0;
  }

  private inBrain(absolute: string): string | undefined {
    return absolute.startsWith(`${this.root}/`) ? absolute.slice(this.root.length + 1) : undefined;
  }
}
