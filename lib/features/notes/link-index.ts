import type { Reader } from '@/lib/access/viewer';
import { parseLinks, type Link } from '@/lib/base/markdown/links';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { followFiles } from '@/lib/brain/follow-files';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { nameOf, resolveLink, type Targets } from './resolve';

export const linksIn = perFile((file) =>
  MARKDOWN_FILE.test(file.path) ? parseLinks(file.text) : [],
);

function enter<T>(groups: Map<string, Set<T>>, key: string, item: T): void {
  groups.set(key, (groups.get(key) ?? new Set<T>()).add(item));
}

function leave<T>(groups: Map<string, Set<T>>, key: string, item: T): void {
  groups.get(key)?.delete(item);
  if (groups.get(key)?.size === 0) groups.delete(key);
}

/**
 * Files and links by name. Links are resolved only when asked for, so a file that comes or goes
 * changes no entry but its own. It is fed through the read gate, so a hidden file is a missing one.
 */
class LinkIndex implements Targets {
  private readonly paths = new Map<string, Set<string>>();
  private readonly notes = new Map<string, Set<BrainFile>>();
  readonly catchUp: () => void;

  constructor(private readonly brain: Brain) {
    // An agent counts once, under its name in `agents/`.
    const once = (files: readonly BrainFile[]) => files.filter(({ path }) => !viewPathOf(path));
    const record = (change: typeof enter) => (file: BrainFile) => {
      change(this.paths, nameOf(file.path), file.path);
      for (const { target } of linksIn(file)) change(this.notes, nameOf(target), file);
    };
    this.catchUp = followFiles(brain, once, { add: record(enter), remove: record(leave) });
  }

  at = (path: string) => this.brain.file(path)?.path;
  named = (name: string) => this.paths.get(name) ?? [];

  /** The notes with a link that may lead to this path. */
  mentioning(path: string): BrainFile[] {
    return [...(this.notes.get(nameOf(path)) ?? [])];
  }

  /** The other notes that link to this path, each with its first such link. */
  backlinks(path: string): { note: BrainFile; link: Link }[] {
    const name = nameOf(path);
    return this.mentioning(path)
      .flatMap((note) => {
        const link = linksIn(note).find(
          (each) => nameOf(each.target) === name && resolveLink(this, note.path, each) === path,
        );
        return link && note.path !== path ? [{ note, link }] : [];
      })
      .sort((a, b) => (a.note.path < b.note.path ? -1 : 1));
  }
}

const indexes = new WeakMap<Brain, LinkIndex>();

export function linkIndexOf({ brain }: Reader): LinkIndex {
  const index = indexes.get(brain) ?? new LinkIndex(brain);
  indexes.set(brain, index);
  index.catchUp();
  return index;
}
