import { noteFolders } from '@/lib/access/editing';
import type { View } from '@/lib/access/feature';
import { onPage, pageOf } from '@/lib/access/view';
import { oncePer } from '@/lib/base/memoize';
import type { Brain } from '@/lib/brain/brain';
import { followFiles } from '@/lib/brain/follow-files';
import { folderOf, normalizePath } from '@/lib/brain/paths';
import type { NotesFolder } from '@/lib/contract/views/files';

type Entry = NotesFolder['entries'][number];

interface Folder {
  /** How many files each child is or holds. A folder's path ends with a slash. */
  children: Map<string, number>;
  sorted?: string[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;
const isFolder = (child: string) => child.endsWith('/');

const treeOf = oncePer((brain: Brain) => {
  const folders = new Map<string, Folder>();
  function count(path: string, change: number): void {
    for (let at = path; at !== ''; at = folderOf(at)) {
      const child = at === path ? at : `${at}/`;
      const key = folderOf(at).normalize('NFC');
      const folder: Folder = folders.get(key) ?? { children: new Map() };
      const files = (folder.children.get(child) ?? 0) + change;
      if (files === 0 || !folder.children.has(child)) folder.sorted = undefined;
      if (files === 0) folder.children.delete(child);
      else folder.children.set(child, files);
      if (folder.children.size === 0) folders.delete(key);
      else folders.set(key, folder);
    }
  }
  const catchUp = followFiles(brain, (files) => files.map(({ path }) => path), {
    add: (path) => count(path, 1),
    remove: (path) => count(path, -1),
  });
  return (path: string) => {
    catchUp();
    const folder: Folder = folders.get(path.normalize('NFC')) ?? { children: new Map() };
    folder.sorted ??= [...folder.children.keys()].sort(
      (a, b) => Number(isFolder(b)) - Number(isFolder(a)) || byName(a, b),
    );
    const entryOf = (child: string): Entry =>
      isFolder(child)
        ? { path: child.slice(0, -1), files: folder.children.get(child) }
        : { path: child };
    return { children: folder.sorted, entryOf };
  };
});

/** One folder of all that the viewer may read. A hidden folder is an empty one. */
export const notesView: View<'notes'> = ({ brain, viewer, query }) => {
  const folder = normalizePath(query.get('folder') ?? '') ?? '';
  const { children, entryOf } = treeOf(brain)(folder);
  const page = pageOf(query, children.length, 200);
  return {
    entries: onPage(children, page).map(entryOf),
    page,
    createIn: noteFolders({ brain, viewer }, folder)[0] ?? null,
  };
};
