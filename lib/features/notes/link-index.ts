import type { Reader } from '@/lib/access/viewer';
import { parseLinks, type Link } from '@/lib/base/markdown/links';
import { findFrontMatter, parseFrontMatter, parseSections } from '@/lib/base/markdown/markdown';
import { oncePer } from '@/lib/base/memoize';
import { get, textsIn } from '@/lib/base/yaml/tree';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { perFile } from '@/lib/brain/derive';
import { followFiles } from '@/lib/brain/follow-files';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { nameOf, resolveLink, spellingOf, type Targets } from './resolve';

export const linksIn = perFile((file) =>
  MARKDOWN_FILE.test(file.path) ? parseLinks(file.text) : [],
);

/** What a `[[link]]` may call a note beside its name: its titles and its aliases. */
const titlesOf = perFile(({ path, text }) => {
  if (!MARKDOWN_FILE.test(path)) return [];
  const hasKeys = /title|alias/i.test(findFrontMatter(text)?.yaml ?? '');
  const root = hasKeys ? parseFrontMatter(text).root : undefined;
  const declared = ['title', 'aliases', 'alias'].flatMap((key) => textsIn(get(root, key)));
  const heading = parseSections(text).find(({ level }) => level === 1)?.title;
  return heading ? [...declared, heading.replace(/\*\*|`/g, '')] : declared;
});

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
  private readonly titles = new Map<string, Set<string>>();
  readonly catchUp: () => void;
  private readonly catchUpTitles: () => void;

  constructor(private readonly brain: Brain) {
    // An agent counts once, under its name in `agents/`.
    const once = (files: readonly BrainFile[]) => files.filter(({ path }) => !viewPathOf(path));
    const record = (change: typeof enter) => (file: BrainFile) => {
      change(this.paths, nameOf(file.path), file.path);
      for (const { target } of linksIn(file)) change(this.notes, nameOf(target), file);
    };
    this.catchUp = followFiles(brain, once, { add: record(enter), remove: record(leave) });
    const entitle = (change: typeof enter) => (file: BrainFile) => {
      for (const title of titlesOf(file)) change(this.titles, spellingOf(title), file.path);
    };
    this.catchUpTitles = followFiles(brain, once, { add: entitle(enter), remove: entitle(leave) });
  }

  at = (path: string) => this.brain.file(path)?.path;
  named = (name: string) => this.paths.get(name) ?? [];

  /** Titles are read only once a link is met that no file's name answers. */
  titled = (title: string) => {
    this.catchUpTitles();
    return this.titles.get(title) ?? [];
  };

  private namesOf(path: string): Set<string> {
    const file = this.brain.file(path);
    return new Set([path, ...(file ? titlesOf(file) : [])].map(nameOf));
  }

  /** The notes with a link that may lead to this path. */
  mentioning(path: string): BrainFile[] {
    const notes = [...this.namesOf(path)].flatMap((name) => [...(this.notes.get(name) ?? [])]);
    return [...new Set(notes)];
  }

  /** The other notes that link to this path, each with its first such link. */
  backlinks(path: string): { note: BrainFile; link: Link }[] {
    const names = this.namesOf(path);
    return this.mentioning(path)
      .flatMap((note) => {
        const link = linksIn(note).find(
          (each) => names.has(nameOf(each.target)) && resolveLink(this, note.path, each) === path,
        );
        return link && note.path !== path ? [{ note, link }] : [];
      })
      .sort((a, b) => (a.note.path < b.note.path ? -1 : 1));
  }
}

const indexOf = oncePer((brain: Brain) => new LinkIndex(brain));

export function linkIndexOf({ brain }: Reader): LinkIndex {
  const index = indexOf(brain);
  index.catchUp();
  return index;
}
