import { CORE_LABEL } from '@/lib/access/names';
import { seenBy } from '@/lib/access/seen-brain';
import { seesSessions, type Reader, type Viewpoint } from '@/lib/access/viewer';
import { viewPathOf } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { withProject } from '@/lib/brain/manifest';
import { sessionsOf, type Session } from '@/lib/brain/manifests';
import { stem } from '@/lib/brain/paths';
import { inform } from '@/lib/brain/plan';
import { allOf, say } from '@/lib/contract/message';
import type { Measured, MeasuredBoot, MeasuredFile } from '@/lib/contract/views/sessions';
import type { Effect } from '@/lib/contract/write';
import { isLoadable } from '@/lib/features/sessions/library-view';
import {
  agentNotInTier,
  pieceOf,
  resolveSession,
  type ResolvedEntry,
} from '@/lib/features/sessions/resolve';
import { summaryOf } from '@/lib/features/sessions/summary';
import { isFolded, simulationOf, visibleSession } from '@/lib/features/sessions/visibility';
import {
  currentSessionsOf,
  digestsOf,
  isOwnWork,
  pastSessionsOf,
  readsOf,
  type ClaudeSession,
} from './sessions';

/** Habits change, so only the latest sessions are measured. */
const MOST_SESSIONS = 200;
const MOST_UNLISTED = 100;
const UNREAD = { readIn: 0, bootIn: 0, editedIn: 0 };

/** The latest first. */
export function sessionsOfType(brain: Brain, type: string): ClaudeSession[] {
  return [...currentSessionsOf(brain), ...pastSessionsOf(brain)].filter(
    (session) => isOwnWork(session) && session.type?.toLowerCase() === type.toLowerCase(),
  );
}

export function measuredBootOf(sessions: ClaudeSession[]): MeasuredBoot | null {
  const sizes = sessions.flatMap(({ main }) => main.bootTokens ?? []).sort((a, b) => a - b);
  if (sizes.length === 0) return null;
  const middle = (sizes.length - 1) / 2;
  const at = (index: number) => sizes.at(index) ?? 0;
  return {
    sessions: sizes.length,
    tokens: Math.round((at(Math.floor(middle)) + at(Math.ceil(middle))) / 2),
    least: at(0),
    most: at(-1),
  };
}

export function startedSinceEdit({ file, complement }: Session, sessions: ClaudeSession[]) {
  const editedAt = Math.max(file.modifiedAt, complement?.file?.modifiedAt ?? 0);
  return sessions.filter(({ startedAt }) => startedAt > editedAt);
}

/** One name for a file, whichever link a manifest or a session reached it by. */
function nameOf(brain: Brain, path: string): string {
  const real = brain.file(path)?.realPath ?? path;
  return viewPathOf(real) ?? real;
}

/** The manifest's entries by the file that they name. A template names one for each project. */
function listingOf(reader: Reader, manifest: Session, projects: string[]) {
  const { brain, viewer } = reader;
  const listing = new Map<string, ResolvedEntry[]>();
  const folded = new Set([CORE_LABEL]);
  const { entries } = resolveSession(brain, manifest, simulationOf(brain, viewer));
  for (const resolved of entries) {
    const paths = [resolved.path, ...projects.map((name) => withProject(resolved.path, name))];
    for (const path of new Set(paths)) {
      // A hidden file is absent here too, and its reads arrive folded.
      if (!brain.file(path)) continue;
      const name = nameOf(brain, path);
      if (isFolded(reader, { ...resolved, path })) folded.add(name);
      else listing.set(name, [...(listing.get(name) ?? []), resolved]);
    }
  }
  for (const name of folded) listing.delete(name);
  return { listing, folded };
}

/** Whether the session read each file at boot, and whether it edited it. */
function filesOf(brain: Brain, session: ClaudeSession, rowOf: (path: string) => string) {
  const edits = digestsOf(brain, session).flatMap((digest) => Object.keys(digest.edits));
  const edited = new Set(edits.map(rowOf));
  const files = new Map<string, { inBoot: boolean; edited: boolean }>();
  for (const [path, { inBoot }] of readsOf(brain, session)) {
    const row = rowOf(path);
    files.set(row, { inBoot: inBoot || !!files.get(row)?.inBoot, edited: edited.has(row) });
  }
  return files;
}

/** Sets what some sessions read against what their manifest lists now. */
export function compareReads(reader: Reader, manifest: Session, sessions: ClaudeSession[]) {
  const { brain, viewer } = reader;
  const projects = [...new Set(sessions.flatMap(({ project }) => project ?? []))];
  const { listing, folded } = listingOf(reader, manifest, projects);
  const rowOf = (path: string) => {
    const name = nameOf(brain, path);
    return folded.has(name) ? CORE_LABEL : name;
  };

  const counts = new Map<string, typeof UNREAD>();
  let readers = 0;
  for (const session of sessions) {
    const files = filesOf(brain, session, rowOf);
    if ([...files].some(([path, { inBoot }]) => inBoot && listing.has(path))) readers++;
    for (const [path, { inBoot, edited }] of files) {
      const { readIn, bootIn, editedIn } = counts.get(path) ?? UNREAD;
      counts.set(path, {
        readIn: readIn + 1,
        bootIn: bootIn + Number(inBoot),
        editedIn: editedIn + Number(edited),
      });
    }
  }

  const row = (path: string, listed: boolean): MeasuredFile => ({
    path,
    listed,
    ...(counts.get(path) ?? UNREAD),
    ofProject: [stem(path), ...path.split('/')].some((part) => projects.includes(part)),
    add: null,
    remove: [],
  });
  // An entry that this tier does not load, or that stands for other files too, is not at fault.
  const isRemovable = ({ entry, wanted }: ResolvedEntry) =>
    wanted &&
    !entry.fallback &&
    !entry.text.includes('{') &&
    (entry.inComplement || !manifest.complement);
  const listed = [...listing].map(([path, entries]): MeasuredFile => {
    const unread = readers > 0 && !counts.has(path) && entries.every(isRemovable);
    const remove = entries.map(({ entry }) => ({ layer: entry.layer, path: entry.text }));
    return { ...row(path, true), remove: unread ? remove : [] };
  });
  const { tier } = simulationOf(brain, viewer);
  const unlisted = [...counts]
    .sort(([a, ofA], [b, ofB]) => ofB.readIn - ofA.readIn || a.localeCompare(b))
    .flatMap(([path]) => (listing.has(path) ? [] : (brain.file(path) ?? [])))
    .slice(0, MOST_UNLISTED)
    .map((file): MeasuredFile => {
      const { path } = file;
      if (!isLoadable(brain, path)) return row(path, false);
      const [piece, summary] = [pieceOf(brain, file), summaryOf(brain, file)];
      return {
        ...row(path, false),
        add: { piece, summary, notInTier: agentNotInTier(brain, path, tier) },
      };
    });
  return { readers, files: [row(CORE_LABEL, true), ...listed, ...unlisted] };
}

export function measuredFor(reader: Reader, id: string): Measured | undefined {
  const { brain, viewer } = reader;
  if (!seesSessions(viewer)) return undefined;
  const manifest = visibleSession(brain, viewer, id);
  const sessions = sessionsOfType(brain, id).slice(0, MOST_SESSIONS);
  const sinceEdit = startedSinceEdit(manifest, sessions);
  const { following, examples, progress } = brain.live();
  return {
    sessions: sessions.length,
    sinceEdit: sinceEdit.length,
    following,
    examples,
    indexing: progress !== undefined,
    boot: measuredBootOf(sinceEdit),
    bootBefore: measuredBootOf(sessions.filter((each) => !sinceEdit.includes(each))),
    ...(sessions.length > 0 ? compareReads(reader, manifest, sessions) : { readers: 0, files: [] }),
  };
}

/** A manifest's estimate falls with each entry that goes, but a real boot only if sessions read it. */
export function unreadRemovalEffects(before: Viewpoint, after: Brain, id: string): Effect[] {
  const [was, now] = [sessionsOf(before.brain).get(id), sessionsOf(after).get(id)];
  const isGone = (path: string) => !now?.entries.some(({ text }) => text === path);
  if (!was?.entries.some(({ text }) => isGone(text))) return [];
  const paths = (measuredFor(seenBy(before), id)?.files ?? [])
    .filter(({ remove }) => remove.some(({ path }) => isGone(path)))
    .map(({ path }) => path);
  if (paths.length === 0) return [];
  return [inform(say('sessions.removal-saves-nothing', { id, paths: allOf(paths) }))];
}
