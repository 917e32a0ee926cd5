import { mayEdit } from './policy';
import type { Reader, WriteContext } from './viewer';

const USUAL_FOLDERS = ['wiki', 'workspace', 'instance', 'projets', 'todo', 'handoffs', 'docs'];

/** Where the viewer can put a new note: `preferred` first, then the usual folders. */
export function noteFolders({ brain, viewer }: Reader | WriteContext, preferred = ''): string[] {
  return [preferred, ...USUAL_FOLDERS].filter(
    (folder) => folder !== '' && mayEdit(brain, viewer, `${folder}/new-note.md`),
  );
}
