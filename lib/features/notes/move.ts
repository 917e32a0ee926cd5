import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { classOf, mayEdit, mayRead } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { requireFile } from '@/lib/access/view';
import { viewerOf, type Reader, type WriteContext } from '@/lib/access/viewer';
import { uniqueBy } from '@/lib/base/lists';
import { findCredentials } from '@/lib/base/secrets/credentials';
import type { BrainFile } from '@/lib/brain/brain';
import { canonical, MARKDOWN_FILE, YAML_FILE } from '@/lib/brain/paths';
import { checkRevision, warn, type FileEdit, type Plan } from '@/lib/brain/plan';
import { say, type Text } from '@/lib/contract/message';
import { conflict, invalid } from '@/lib/contract/refusals';
import type { ActionOf, Effect } from '@/lib/contract/write';
import { isGuest } from '@/lib/access/viewer';
import { linkIndexOf } from './link-index';
import { requireNotePath } from './note-path';
import { relinker, type Moves, type Relinked } from './relink';

export interface Move {
  from: string;
  to: string;
}

/** What belongs with a note that moves. */
export interface Whole {
  along?: Move[];
  effects?: Effect[];
  /** Changes the note's own text. */
  revise?(text: string): string;
}

const MOST_NAMED = 50;

function requireNote(context: WriteContext, rawPath: string, revision: string): BrainFile {
  const path = requireAccess(context, rawPath, 'edit');
  const seen = requireFile(seenBy(context), path);
  const file = context.brain.file(seen.path) ?? seen;
  checkRevision(path, file, revision);
  if (!MARKDOWN_FILE.test(path)) throw invalid('notes.not-a-note', { path });
  if (file.realPath !== file.path)
    throw invalid('notes.path-is-link', { path, realPath: file.realPath });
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

function naming<Item>(items: Item[], sentence: (item: Item) => Text): Effect[] {
  const more = items.length - MOST_NAMED;
  return [
    ...items.slice(0, MOST_NAMED).map(sentence),
    ...(more > 0 ? [say('notes.effect-more-links', { more })] : []),
  ].map(warn);
}

/** Who would get to read the note, or to read its hidden name in the links that are rewritten. */
function newReaders({ brain }: WriteContext, { from, to }: Move, rewritten: string[]): Effect[] {
  const reads = (kind: 'fork' | 'agent', path: string) =>
    mayRead(brain, viewerOf(brain, { kind, name: 'anyone' }), path);
  const gains = (kind: 'fork' | 'agent') => !reads(kind, from) && reads(kind, to);
  const telling = rewritten.filter((path) =>
    (['fork', 'agent'] as const).some((kind) => reads(kind, path) && !reads(kind, to)),
  );
  return [
    ...(gains('fork') ? [warn(say('notes.effect-visible-to-forks'))] : []),
    ...(gains('agent') ? [warn(say('notes.effect-visible-to-agents'))] : []),
    ...naming(telling, (path) => say('notes.link-shows-hidden-name', { path })),
  ];
}

/** What cannot be mended from here. A fork gets its warning whether or not a hidden file has a link. */
function outOfReach({ brain, viewer }: Reader, paths: string[]): Effect[] {
  const symlinks = brain
    .under('')
    .filter(({ path, realPath }) => path !== realPath && paths.includes(realPath))
    .map(({ path }) => path);
  return [
    ...naming(symlinks, (path) => say('notes.effect-symlink-broken', { path })),
    ...(isGuest(viewer)
      ? [warn(say('notes.effect-hidden-files-unchanged', { path: paths[0] }))]
      : []),
  ];
}

function doubtsAbout(path: string, { fates }: Relinked): Text[] {
  const doubts = fates.flatMap(({ line, captor, unsure }) => {
    if (captor) return say('notes.effect-link-captured', { path, line, target: captor });
    return unsure ? say('notes.effect-link-unsure', { path, line }) : [];
  });
  return uniqueBy(doubts, (text) => String(text));
}

function checkMove({ brain }: WriteContext, { from, to }: Move): void {
  if (!MARKDOWN_FILE.test(to)) throw invalid('notes.name-needs-extension', { to });
  if (brain.file(to)) throw conflict('notes.move-target-exists', { to });
  // Where the disk takes both for one file, deleting the old name would delete the new one.
  if (canonical(to) === canonical(from))
    throw invalid('notes.same-name-on-some-disks', { from, to });
  if (findCredentials(brain.file(from)?.text ?? '').length > 0)
    throw invalid('notes.move-refused-credential', { from });
}

/** Moves the files, and mends the links in them and to them. */
function relinkedFiles(context: WriteContext, moves: Moves) {
  const { brain, viewer } = context;
  const reader = seenBy(context);
  const index = linkIndexOf(reader);
  const relink = relinker(reader, moves);
  const moved: FileEdit[] = [];
  const rewrites: FileEdit[] = [];
  const left = new Set([...moves.keys()].flatMap((path) => settingsNaming(reader, path)));
  const doubts: Text[][] = [];

  for (const [from, to] of moves) {
    const file = brain.file(from);
    if (!file) continue;
    const relinked = relink(file);
    moved.push(
      { path: to, text: relinked.text, encoding: file.encoding },
      { path: from, text: null },
    );
    if (relinked.isBroken) left.add(to);
    doubts.push(doubtsAbout(to, relinked));
  }
  // A link to another note of the new name could come to mean this one.
  for (const note of new Set([...moves].flat().flatMap((path) => index.mentioning(path)))) {
    if (moves.has(note.realPath)) continue;
    const { path } = note;
    const relinked = relink(note);
    doubts.push(doubtsAbout(path, relinked));
    if (relinked.isBroken) left.add(path);
    if (relinked.text === note.text) continue;
    const isAsWritten = note.realPath === path && brain.file(path)?.text === note.text;
    if (isAsWritten && mayEdit(brain, viewer, path)) rewrites.push({ path, text: relinked.text });
    else left.add(path);
  }
  return { moved, rewrites, left: [...left].sort(), doubts: doubts.flat() };
}

/** `wholeOf` gives what must move with the note, or refuses a move that would part it from that. */
export function planMoveNote(
  context: WriteContext,
  action: ActionOf<'note.move'>,
  wholeOf: (context: WriteContext, move: Move) => Whole,
): Plan {
  const { brain } = context;
  const from = requireNote(context, action.path, action.revision).path;
  const to = requireNotePath(context, action.to);
  checkMove(context, { from, to });
  const { along = [], effects = [], revise = (text) => text } = wholeOf(context, { from, to });
  for (const move of along) checkMove(context, move);
  const moves = new Map([{ from, to }, ...along].map((move) => [move.from, move.to]));

  const { moved, rewrites, left, doubts } = relinkedFiles(context, moves);
  const [character] = /[#|[\]`]/.exec(to) ?? [];
  if (character && left.length + rewrites.length > 0)
    throw invalid('notes.name-breaks-links', { to, character });

  const rewritten = rewrites.map(({ path }) => path).sort();
  // Whoever sees one file of a change reads its summary, so it names only what everyone may read.
  const isPublic = [from, to].every((path) => classOf(brain, path) === 'notes');
  return {
    summary: isPublic ? say('notes.moved-to', { from, to }) : say('notes.moved-a-note'),
    edits: [
      ...moved.map((edit) =>
        edit.path === to ? { ...edit, text: revise(edit.text ?? '') } : edit,
      ),
      ...rewrites,
    ],
    gatedEffects: [
      ...effects,
      ...newReaders(context, { from, to }, rewritten),
      ...naming(left, (path) => say('notes.effect-link-not-rewritten', { path })),
      ...naming(doubts, (text) => text),
      ...outOfReach(seenBy(context), [...moves.keys()]),
    ],
    result: { rewritten, notRewritten: left },
  };
}

export const planDeleteNote: Planner<'note.delete'> = (context, action) => {
  const { path, text } = requireNote(context, action.path, action.revision);
  const reader = seenBy(context);
  const linking = linkIndexOf(reader).backlinks(path);
  const broken = [...linking.map(({ note }) => note.path), ...settingsNaming(reader, path)];
  return {
    summary: say('notes.deleted-path', { path }),
    edits: [{ path, text: null }],
    gatedEffects: [
      ...(findCredentials(text).length > 0 ? [warn(say('notes.effect-credential-lost'))] : []),
      ...naming(broken, (each) => say('notes.effect-link-broken', { path: each })),
      ...outOfReach(reader, [path]),
    ],
  };
};
