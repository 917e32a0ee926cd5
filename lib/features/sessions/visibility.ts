import { isHiddenEntry } from '@/lib/access/folding';
import { seesPath } from '@/lib/access/hidden-claims';
import { CORE_LABEL } from '@/lib/access/names';
import { accessTo, mayEdit, mayRead, notFound } from '@/lib/access/policy';
import { withoutHidden } from '@/lib/access/redaction';
import { visibleDiagnostics } from '@/lib/access/seen-diagnostics';
import type { Reader, Viewer, Viewpoint } from '@/lib/access/viewer';
import { covers, NO_SIZE, sumSizes } from '@/lib/base/footprint/count-once';
import { savingsOf } from '@/lib/base/footprint/savings';
import type { Section } from '@/lib/base/markdown/markdown';
import type { Brain } from '@/lib/brain/brain';
import { documentOf, sectionsOf, syntaxDiagnostics, warning } from '@/lib/brain/documents';
import { CONSTITUTION } from '@/lib/brain/layer0';
import { editTargetOf, restricts, sessionsOf, type Session } from '@/lib/brain/manifests';
import { MARKDOWN_FILE } from '@/lib/brain/paths';
import { ABSENT } from '@/lib/brain/plan';
import {
  activeTierOf,
  generationOf,
  nowFile,
  tierIdNamed,
  tierIdsOf,
} from '@/lib/brain/public-facts';
import { unfiltered } from '@/lib/brain/unfiltered';
import { limits } from '@/lib/contract/limits';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { Piece, Summary } from '@/lib/contract/views/sessions';
import { pieceOf, resolveSession, type ResolvedEntry, type Simulation } from './resolve';
import { summaryOf } from './summary';
import { thresholdOf } from './threshold';
import { windowFor } from './window';

// The gate of sessions. A footprint counts what is hidden too, since the kernel takes room in every
// window. All that is exported gives a hidden file's size at most, and never its name or its text.

export function simulationOf(
  brain: Brain,
  viewer: Viewer,
  tierName?: string | null,
  project?: string | null,
): Simulation {
  const tiers = tierIdsOf(brain);
  const tier = tierName ? tierIdNamed(brain, tierName) : (viewer.tier ?? activeTierOf(brain));
  if (!tier && tiers.length > 0)
    throw invalid('sessions.unknown-tier', { tiers: tiers.join(', ') });
  if (project && /[/\\#]|^\./.test(project)) throw invalid('sessions.project-invalid');
  return { tier, project: project || undefined, window: windowFor({ brain, viewer }).tokens };
}

export function visibleSession(brain: Brain, viewer: Viewer, id: string): Session {
  const session = sessionsOf(brain).get(id);
  if (!session || !mayRead(brain, viewer, session.file.path)) throw notFound('session');
  return session;
}

export function visibleSessions(brain: Brain, viewer: Viewer): Session[] {
  return [...sessionsOf(brain).values()].filter(({ file }) => mayRead(brain, viewer, file.path));
}

/** L0, and whatever else the viewer may not even know the size of, shows as one locked block. */
export function isFolded({ brain, viewer }: Viewpoint, { entry, path }: ResolvedEntry): boolean {
  if (entry.inComplement && !mayRead(brain, viewer, 'instance/contexts')) return true;
  if (entry.layer === 'L0' || isHiddenEntry(brain, viewer, entry.layer, entry.file)) return true;
  return (
    accessTo(brain, viewer, path) === 'none' ||
    (viewer.role === 'fork' && !seesPath({ brain, viewer }, path))
  );
}

/** Whether the viewer can create the missing file of an entry from Cosmos, as a note. */
export function mayCreate({ brain, viewer }: Viewpoint, path: string): boolean {
  return MARKDOWN_FILE.test(path) && mayEdit(brain, viewer, path);
}

export function isOwnersToDelete({ brain, viewer }: Viewpoint, session: Session): boolean {
  const loadsHidden = session.entries.some(
    ({ layer, file }) => layer !== 'L0' && isHiddenEntry(brain, viewer, layer, file),
  );
  return viewer.role !== 'owner' && (loadsHidden || restricts(brain, session));
}

/** An entry with its size, but without its file: the owner may know a kernel file's size alone. */
export type SeenEntry = Omit<ResolvedEntry, 'file'> & { summary: Summary | null };

export function seenSession(reader: Reader, id: string, simulation: Simulation) {
  const { viewer } = reader;
  const brain = unfiltered(reader.brain);
  const session = visibleSession(brain, viewer, id);
  const { file, tierRequired } = session;
  const { layers, entries, total } = resolveSession(brain, session, simulation);
  const shown = entries.filter((entry) => !isFolded(reader, entry));
  // A saving is offered only for an entry that the viewer can read and can change.
  const readable = new Set(
    shown.filter(
      ({ path, entry }) => reader.brain.file(path) && (entry.inComplement || !session.complement),
    ),
  );
  const summaryFor = (each: ResolvedEntry) => {
    const wholeFile = !each.entry.anchor && !each.entry.text.includes('{');
    return each.file && wholeFile && readable.has(each) ? summaryOf(brain, each.file) : null;
  };
  const folded = entries.filter((entry) => isFolded(reader, entry));
  const target = editTargetOf(session);
  const added = session.complement?.file;
  const seesTarget = mayRead(brain, viewer, target.path);
  return {
    summary: {
      path: file.path,
      revision: seesTarget ? (target.file?.revision ?? ABSENT) : file.revision,
      /** The file that an edit goes to, if the viewer may know of it. */
      editPath: seesTarget ? target.path : file.path,
      shipped: session.complement !== undefined,
      deletable:
        !session.complement &&
        mayEdit(brain, viewer, file.path) &&
        !isOwnersToDelete({ brain, viewer }, session),
      description: withoutHidden(brain, viewer, session.description),
      threshold: thresholdOf(brain, session),
      total,
    },
    tierRequired,
    layers,
    /** The size of the locked block. */
    core: sumSizes(folded.map(({ size }) => size)),
    entries: shown.map((each): SeenEntry => {
      const { file: _text, ...entry } = each;
      return { ...entry, summary: summaryFor(each) };
    }),
    diagnostics: visibleDiagnostics(reader, [
      ...syntaxDiagnostics(file, session.document),
      ...(added ? syntaxDiagnostics(added, documentOf(added)) : []),
      ...excessEntries(session),
    ]),
    savings: () =>
      savingsOf(
        entries.map((each) => ({
          ...each.size,
          layer: each.entry.layer,
          path: each.entry.text,
          piece: each.piece,
          flags: each.flags,
          loaded: each.wanted,
          summary: summaryFor(each),
          readable: readable.has(each),
        })),
        (each) => each.readable,
      ).map(({ anchor, ...saving }) => ({
        ...saving,
        text:
          anchor === null
            ? say('savings.remove', { path: saving.path })
            : say('savings.load-section', { anchor, path: saving.path }),
      })),
  };
}

function excessEntries({ entries, file }: Session) {
  const firstIgnored = entries[limits.manifestEntries];
  const message = say('sessions.too-many-entries', { manifestEntries: limits.manifestEntries });
  return firstIgnored ? [warning('too_large', message, file.path, firstIgnored.line)] : [];
}

export function editableSessions({ brain, viewer }: Reader): string[] {
  const whole = unfiltered(brain);
  return visibleSessions(whole, viewer)
    .filter((session) => mayEdit(whole, viewer, editTargetOf(session).path))
    .map(({ id }) => id);
}

/** The files that the viewer may weigh. The owner may weigh a kernel file without reading it. */
export function weighableFiles({ brain, viewer }: Reader, isWanted: (path: string) => boolean) {
  return unfiltered(brain)
    .under('')
    .filter(({ path }) => isWanted(path) && accessTo(brain, viewer, path) !== 'none')
    .map((file) => ({
      path: file.path,
      weigh: (section?: Section) => pieceOf(brain, file, section),
      sections: () =>
        MARKDOWN_FILE.test(file.path) && brain.file(file.path) ? sectionsOf(file) : [],
      summary: () => (brain.file(file.path) ? summaryOf(brain, file) : null),
    }));
}

/** What a boot loads from these layers of a session, with the constitution and now.md. */
export function seenLoad(
  reader: Reader,
  id: string | undefined,
  simulation: Simulation,
  layers: RegExp,
) {
  const { viewer } = reader;
  const brain = unfiltered(reader.brain);
  const resolved = (
    id === undefined
      ? []
      : resolveSession(brain, visibleSession(brain, viewer, id), simulation).entries
  ).filter(({ entry, wanted }) => wanted && layers.test(entry.layer));
  const [constitution, now] = [
    brain.file(CONSTITUTION),
    generationOf(brain).bootsWithNow ? nowFile(brain) : undefined,
  ].map((file) => file && { path: file.path, piece: pieceOf(brain, file) });
  const unlisted = (always: typeof now) =>
    always && !resolved.some(({ piece }) => piece && covers(piece, always.piece)) ? [always] : [];
  const order: { path: string; anchor?: string; piece: Piece | null }[] = [
    ...(constitution ? [constitution] : []),
    ...resolved.map(({ entry, path, piece }) => ({ path, anchor: entry.anchor, piece })),
    ...unlisted(now),
  ];
  const folded = resolved.filter((entry) => isFolded(reader, entry));
  return {
    readable: order.filter(({ path }) => mayRead(brain, viewer, path)),
    /** For each entry, hidden or not, its layer and whether it is there. */
    outcomes: resolved.map(({ entry, piece }) => ({ layer: entry.layer, isFound: piece !== null })),
    hasNow: now !== undefined,
    entries: [
      {
        layer: 'L0',
        path: CORE_LABEL,
        missing: false,
        ...sumSizes(folded.map(({ size }) => size)),
      },
      ...resolved
        .filter((entry) => !folded.includes(entry))
        .map(({ entry, path, missing, size }) => ({
          layer: entry.layer,
          path: withoutHidden(brain, viewer, entry.anchor ? `${path}#${entry.anchor}` : path),
          missing,
          ...(missing ? NO_SIZE : size),
        })),
    ],
    total: sumSizes(resolved.map(({ size }) => size)),
    always: sumSizes([...unlisted(constitution), ...unlisted(now)].map(({ piece }) => piece)),
  };
}
