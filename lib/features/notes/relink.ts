import type { Link } from '@/lib/base/markdown/links';
import type { BrainFile } from '@/lib/brain/brain';
import { baseName, folderOf, MARKDOWN_FILE } from '@/lib/brain/paths';
import { linksIn } from './link-index';
import { besideNote, nameOf, resolveLink, type Targets } from './resolve';

export interface Move {
  from: string;
  to: string;
}

function afterMove(targets: Targets, { from, to }: Move): Targets {
  const stays = (path: string | undefined) => path !== from;
  return {
    at: (path) => (path.normalize() === to.normalize() ? to : [targets.at(path)].find(stays)),
    named: (name) => [...targets.named(name), ...(name === nameOf(to) ? [to] : [])].filter(stays),
  };
}

function relativeTo(note: string, path: string): string {
  const folders = folderOf(note).split('/').filter(Boolean);
  const parts = path.split('/');
  let shared = 0;
  while (shared < parts.length - 1 && folders[shared] === parts[shared]) shared++;
  return '../'.repeat(folders.length - shared) + parts.slice(shared).join('/');
}

/** Ways for a link in `note` to name `path`, those closest to how it was written first. */
function spellingsOf({ kind, target }: Link, note: string, path: string): string[] {
  const wanted = MARKDOWN_FILE.test(target) ? path : path.replace(MARKDOWN_FILE, '');
  const relative = relativeTo(note, wanted);
  const dotted = relative.startsWith('../') ? relative : `./${relative}`;
  if (/^\.\//.test(target)) return [dotted];
  if (target.startsWith('/')) return [`/${wanted}`];
  if (kind === 'path' || target.startsWith('../')) return [relative, dotted];
  const isBare = kind === 'name' && !target.includes('/');
  return [...(isBare ? [baseName(wanted)] : []), wanted, dotted];
}

function escaped(path: string): string {
  return path.replace(/[ %#()<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The note's text with each link leading where it did before the move. No other byte changes. */
export function relinked(before: Targets, note: BrainFile, move: Move): string {
  const after = afterMove(before, move);
  const moved = (path: string) => (path === move.from ? move.to : path);
  const place = moved(note.path);

  function respelled(link: Link): string | undefined {
    const found = resolveLink(before, note.path, link);
    if (found) {
      const leadsThere = (target: string) =>
        resolveLink(after, place, { ...link, target }) === moved(found);
      if (leadsThere(link.target)) return undefined;
      return spellingsOf(link, place, moved(found)).find(leadsThere);
    }
    // A folder, a missing file and a hidden one are all followed by their spelling alone.
    const isRelative = link.kind === 'path' || /^\.\.?\//.test(link.target);
    const path = isRelative ? besideNote(note.path, link.target) : undefined;
    if (!path || folderOf(place) === folderOf(note.path)) return undefined;
    return relativeTo(place, path) + (link.target.endsWith('/') ? '/' : '');
  }

  let text = '';
  let at = 0;
  for (const link of linksIn(note)) {
    const target = respelled(link);
    if (target === undefined) continue;
    text += note.text.slice(at, link.start) + (link.kind === 'path' ? escaped(target) : target);
    at = link.end;
  }
  return text + note.text.slice(at);
}
