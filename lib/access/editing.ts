import { keepLineEnds } from '@/lib/base/merge/diff';
import { unmask } from '@/lib/base/secrets/mask';
import { byteLength } from '@/lib/base/text/lines';
import { readManifest, rightsIn } from '@/lib/brain/manifest';
import {
  isManifestPath,
  parseSession,
  restricts,
  sessionIdOf,
  sessionsOf,
} from '@/lib/brain/manifests';
import { canonical, MARKDOWN_FILE, normalizePath } from '@/lib/brain/paths';
import type { FileEdit } from '@/lib/brain/plan';
import { levelsOf } from '@/lib/brain/public-facts';
import { Refusal } from '@/lib/contract/errors';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';
import { forbidden } from '@/lib/contract/refusals';
import { foldText, unfoldText } from './folding';
import { accessTo, allows, isKernelFileTo, mayEdit, type Access } from './policy';
import type { Reader, WriteContext } from './viewer';

/** The same answer whether or not the file exists. */
export function requireAccess(
  { brain, viewer }: WriteContext,
  rawPath: string,
  needed: Access,
): string {
  const path = normalizePath(rawPath);
  const access = accessTo(brain, viewer, rawPath);
  if (path && allows(access, needed)) return path;
  if (path && isKernelFileTo(brain, viewer, path))
    throw forbidden('access.kernel-write-refused', { path });
  if (access === 'read' && path && levelsOf(brain)?.(canonical(path)).kind === 'kernel')
    throw forbidden('access.kernel-zone-write-refused', { path });
  const folders = MARKDOWN_FILE.test(rawPath) ? noteFolders({ brain, viewer }) : [];
  const elsewhere =
    folders.length > 0
      ? say('access.remedy-note-folders', { folders: folders.map((name) => `${name}/`).join(', ') })
      : say('access.raw-write-refused');
  const remedy = access === 'propose' ? say('access.remedy-propose') : elsewhere;
  throw forbidden('access.write-forbidden', { remedy });
}

export function checkSize(text: string): void {
  if (byteLength(text) <= limits.fileBytes) return;
  throw new Refusal('too_large', say('access.text-too-large'));
}

/** Turns text as the viewer sees it, folded and masked, into text as the file holds it. */
export function editFromContent(
  { brain, viewer }: WriteContext,
  path: string,
  content: string,
): FileEdit {
  checkSize(content);
  const bom = content.startsWith('\ufeff');
  const sent = bom ? content.slice(1) : content;
  const file = brain.file(path);
  if (!file) return { path, text: sent, encoding: { charset: 'utf-8', bom } };
  const lineEnds = (text: string) =>
    sent.includes('\r') ? text : keepLineEnds(file.text, text.replaceAll('\r\n', '\n'));
  const unmasked = unmask(sent, foldText(brain, viewer, file.path, file.text).text);
  return { path: file.path, text: lineEnds(unfoldText(brain, viewer, file, unmasked)) };
}

/**
 * Only the owner changes who gets a session and what it may write. `text` is the file's new text, or
 * null to delete it, after which a new manifest of the same name would have no limits.
 */
export function checkSessionRights(
  { brain, viewer }: WriteContext,
  path: string,
  text: string | null,
): void {
  if (viewer.role === 'owner' || !isManifestPath(brain, path)) return;
  const file = brain.file(path);
  // A new `session-work.yml` takes the place of `session-work.yaml`.
  const was = file ? parseSession(file) : sessionsOf(brain).get(sessionIdOf(path));
  if (!was) return;
  const changes =
    text === null
      ? restricts(brain, was)
      : rightsIn(was).join('\n') !== rightsIn(readManifest(text)).join('\n');
  if (changes) throw forbidden('access.session-rights-refused', { id: was.id });
}

const USUAL_FOLDERS = ['wiki', 'workspace', 'instance', 'projets', 'todo', 'handoffs', 'docs'];

/** Where the viewer can put a new note: `preferred` first, then the usual folders. */
export function noteFolders({ brain, viewer }: Reader | WriteContext, preferred = ''): string[] {
  return [preferred, ...USUAL_FOLDERS].filter(
    (folder) => folder !== '' && mayEdit(brain, viewer, `${folder}/new-note.md`),
  );
}
