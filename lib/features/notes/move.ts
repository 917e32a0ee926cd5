import { requireAccess } from '@/lib/access/editing';
import { classOf, mayEdit, mayRead } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { requireFile } from '@/lib/access/view';
import { viewerOf, type Reader, type WriteContext } from '@/lib/access/viewer';
import { findCredentials } from '@/lib/base/secrets/credentials';
import type { BrainFile } from '@/lib/brain/brain';
import { canonical, MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { checkRevision, type FileEdit, type Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import type { ActionOf, Effect } from '@/lib/contract/write';
import { linkIndexOf } from './link-index';
import { relinked, type Move } from './relink';

const MOST_NAMED = 50;

const warn = (text: Text): Effect => ({ tone: 'warn', text });

function requireNote(context: WriteContext, rawPath: string, revision: string): BrainFile {
  const path = requireAccess(context, rawPath, 'edit');
  const seen = requireFile(seenBy(context), path);
  const file = context.brain.file(seen.path) ?? seen;
  checkRevision(path, file, revision);
  if (!MARKDOWN_FILE.test(path)) throw new Refusal('invalid', say('notes.not-a-note', { path }));
  if (file.realPath !== file.path)
    throw new Refusal(
      'invalid',
      say('notes.path-is-link', {
        path,
        realPath: file.realPath,
      }),
    );
  return file;
}

/** Manifests and workflows name files too, and are changed in their own panels. */
function settingsNaming({ brain }: Reader, path: string): string[] {
  const literal = path.normalize().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const named = new RegExp(`(?<![\\p{L}\\p{N}/._-])(\\./)?${literal}(?![\\p{L}\\p{N}])`, 'u');
  return brain
    .under('')
    .filter((file) => YAML_FILE.test(file.path) && named.test(file.text.normalize()))
    .map((file) => file.path);
}

function naming(paths: string[], sentence: (path: string) => Text): Effect[] {
  const more = paths.length - MOST_NAMED;
  return [
    ...paths.slice(0, MOST_NAMED).map(sentence),
    ...(more > 0 ? [say('notes.effect-more-links', { more })] : []),
  ].map(warn);
}

/** Who would get to read the note, or to read its hidden name in the links that are rewritten. */
function newReaders({ brain }: WriteContext, { from, to }: Move, rewrites: FileEdit[]): Effect[] {
  const reads = (kind: 'fork' | 'agent', path: string) =>
    mayRead(brain, viewerOf(brain, { kind, name: 'anyone' }), path);
  const gains = (kind: 'fork' | 'agent') => !reads(kind, from) && reads(kind, to);
  const telling = rewrites
    .map(({ path }) => path)
    .filter((path) =>
      (['fork', 'agent'] as const).some((kind) => reads(kind, path) && !reads(kind, to)),
    );
  return [
    ...(gains('fork') ? [warn(say('notes.effect-visible-to-forks'))] : []),
    ...(gains('agent') ? [warn(say('notes.effect-visible-to-agents'))] : []),
    ...naming(telling.sort(), (path) => say('notes.link-shows-hidden-name', { path })),
  ];
}

export function planMoveNote(context: WriteContext, action: ActionOf<'note.move'>): Plan {
  const { brain, viewer } = context;
  const file = requireNote(context, action.path, action.revision);
  const move = { from: file.path, to: requireAccess(context, action.to, 'edit') };
  const { from, to } = move;
  if (!MARKDOWN_FILE.test(to))
    throw new Refusal('invalid', say('notes.name-needs-extension', { to }));
  if (brain.file(to)) throw new Refusal('conflict', say('notes.move-target-exists', { to }));
  // Where the disk takes both for one file, deleting the old name would delete the new one.
  if (canonical(to) === canonical(from))
    throw new Refusal('invalid', say('notes.same-name-on-some-disks', { from, to }));
  if (findCredentials(file.text).length > 0) {
    throw new Refusal('invalid', say('notes.move-refused-credential', { from }));
  }

  const reader = seenBy(context);
  const index = linkIndexOf(reader);
  const rewrites: FileEdit[] = [];
  const left = settingsNaming(reader, from);
  // A link to another note of the new name could come to mean this one.
  for (const note of new Set([...index.mentioning(from), ...index.mentioning(to)])) {
    if (note.realPath === from) continue;
    const text = relinked(index, note, move);
    if (text === note.text) continue;
    const isAsWritten = note.realPath === note.path && brain.file(note.path)?.text === note.text;
    if (isAsWritten && mayEdit(brain, viewer, note.path)) rewrites.push({ path: note.path, text });
    else left.push(note.path);
  }
  const text = relinked(index, file, move);
  if (left.length + rewrites.length > 0 && /[#|[\]`]/.test(to)) {
    throw new Refusal(
      'invalid',
      say('notes.name-not-linkable', {
        to,
      }),
    );
  }

  // Whoever sees one file of a change reads its summary, so it names only what everyone may read.
  const isPublic = [from, to].every((path) => classOf(brain, path) === 'notes');
  return {
    summary: isPublic ? say('notes.moved-to', { from, to }) : say('notes.moved-a-note'),
    edits: [{ path: to, text, encoding: file.encoding }, { path: from, text: null }, ...rewrites],
    effects: [
      ...newReaders(context, move, rewrites),
      ...naming(left.sort(), (path) => say('notes.effect-link-not-rewritten', { path })),
    ],
    result: { rewritten: rewrites.map(({ path }) => path).sort(), notRewritten: left },
  };
}

export function planDeleteNote(context: WriteContext, action: ActionOf<'note.delete'>): Plan {
  const { path, text } = requireNote(context, action.path, action.revision);
  const reader = seenBy(context);
  const linking = linkIndexOf(reader).backlinks(path);
  const broken = [...linking.map(({ note }) => note.path), ...settingsNaming(reader, path)];
  return {
    summary: say('notes.deleted-path', { path }),
    edits: [{ path, text: null }],
    effects: [
      ...(findCredentials(text).length > 0 ? [warn(say('notes.effect-credential-lost'))] : []),
      ...naming(broken, (each) => say('notes.effect-link-broken', { path: each })),
    ],
  };
}
