import { requireAccess } from '@/lib/access/editing';
import { accessTo } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import type { WriteContext } from '@/lib/access/viewer';
import { normalizePath } from '@/lib/brain/paths';
import { forbidden } from '@/lib/contract/refusals';

function foldersForNotes(context: WriteContext): string[] {
  const { brain } = seenBy(context);
  return [...new Set(['wiki', 'workspace', 'projets', ...brain.topLevel()])]
    .filter((name) => !brain.file(name) && !['contexts', 'workflows'].includes(name))
    .filter((name) => accessTo(context.brain, context.viewer, `${name}/new-note.md`) === 'edit')
    .sort();
}

/** The path of a new note. A refusal names the character at fault, or the folders that work. */
export function requireNotePath(context: WriteContext, rawPath: string): string {
  const path = normalizePath(rawPath);
  if (!path || accessTo(context.brain, context.viewer, path) !== 'edit') {
    const folders = foldersForNotes(context).map((name) => `${name}/`);
    if (folders.length === 0) return requireAccess(context, rawPath, 'edit');
    throw forbidden('notes.folder-refused', { path: rawPath, folders: folders.join(', ') });
  }
  return path;
}
