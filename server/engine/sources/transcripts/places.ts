import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const REMEMBERED = 20_000;

/** Tells which of the paths that sessions name lie in the brain, by whatever link they were reached. */
export class Places {
  private readonly located = new Map<string, string>();
  private readonly realFolders = new Map<string, string>();

  constructor(
    readonly root: string,
    /** Outside the brain, where the workers of its runs have their folders. */
    private readonly copyFolder?: string,
  ) {}

  /** Relative to the brain for a file in it, and absolute for any other. */
  locate(named: string, folder: string | undefined): string {
    const key = path.isAbsolute(named) ? named : `${folder}\n${named}`;
    let found = this.located.get(key);
    if (found === undefined) {
      if (this.located.size >= REMEMBERED) this.located.clear();
      this.located.set(key, (found = this.lookUp(named, folder)));
    }
    return found;
  }

  private lookUp(named: string, folder: string | undefined): string {
    const absolute = path
      .resolve(folder ?? '/', named.replace(/^~(?=\/|$)/, homedir()))
      .replaceAll('\\', '/');
    return (
      this.inBrain(absolute) ??
      this.inBrain(`${this.real(path.dirname(absolute))}/${path.basename(absolute)}`) ??
      absolute
    );
  }

  isInBrain(folder: string): boolean {
    // Its name is a hash of the brain's path, so it is known by whatever link it was reached.
    const own = this.copyFolder && path.basename(this.copyFolder);
    return (
      (!!own && folder.split(/[\\/]/).includes(own)) ||
      this.inBrain(`${folder}/`) !== undefined ||
      this.inBrain(`${this.real(folder)}/`) !== undefined
    );
  }

  sizeOf(located: string): number {
    try {
      return statSync(path.resolve(this.root, located)).size;
    } catch {
      return 0;
    }
  }

  private inBrain(absolute: string): string | undefined {
    return absolute.startsWith(`${this.root}/`) ? absolute.slice(this.root.length + 1) : undefined;
  }

  private real(folder: string): string {
    let real = this.realFolders.get(folder);
    if (real === undefined) {
      try {
        real = realpathSync.native(folder).replaceAll('\\', '/');
      } catch {
        real = folder;
      }
      this.realFolders.set(folder, real);
    }
    return real;
  }
}
