import { computed } from '@preact/signals-core';
import { memoize } from '@/lib/base/memoize';
import type { Brain, BrainFile } from '@/lib/brain/brain';
import { NO_COPY } from '@/lib/brain/copy';
import { deriveEach } from '@/lib/brain/derive';
import { NO_HOST, withoutSecrets } from '@/lib/brain/host';
import { NO_MEANING } from '@/lib/brain/meaning-index';
import { NO_RUN_DETAILS } from '@/lib/brain/run-details';
import { NO_RUN_WORK } from '@/lib/brain/run-work';
import { linkToWhole } from '@/lib/brain/unfiltered';
import { NO_WORDS } from '@/lib/brain/word-index';
import { NO_WORDINGS } from '@/lib/brain/wordings';
import { seenHistory } from './changes';
import { classOfName } from './classes';
import { textFor } from './folding';
import { hidesStateFile } from './hidden-claims';
import { seenOutside } from './outside';
import { perViewer } from './per-viewer';
import { accessToFile, allows } from './policy';
import { visibleDiagnostics } from './seen-diagnostics';
import { seenOutputs } from './seen-outputs';
import { claimsForFork, rowsForFork } from './seen-rows';
import { seenSessions } from './seen-sessions';
import { seesSessions, viewpointOf, type Reader, type Viewpoint } from './viewer';
const NO_LINES: unknown[] = [];

/** The same file with other text. It keeps its revision, so that an edit of it can be saved. */
function withText(file: BrainFile, text: string): BrainFile {
  const { path, realPath, bytes, modifiedAt, revision, problem, unbuilt } = file;
  // The record of a damaged encoding holds lines of the whole text.
  const encoding = { ...file.encoding, damage: undefined };
  return { path, realPath, bytes, modifiedAt, encoding, revision, problem, unbuilt, text };
}

/** Only its name can be judged, and it may be a file's or a folder's. */
function seesLeftOut({ brain, viewer }: Viewpoint, path: string): boolean {
  // Whether a claim or a lock is hidden depends on what it says.
  if (viewer.role === 'fork' && classOfName(path) === 'state') return false;
  return [path, `${path}/-`].every(
    (each) => accessToFile(brain, viewer, { path: each, realPath: each }) !== 'none',
  );
}

function filesFor(whole: Viewpoint): (file: BrainFile | undefined) => BrainFile | undefined {
  const { brain, viewer } = whole;
  const foldedFile = deriveEach((file: BrainFile) => {
    if (hidesStateFile(whole, file)) return undefined;
    const text = textFor(brain, viewer, file);
    return text === file.text ? file : withText(file, text);
  });
  return (file) => {
    if (!file || !allows(accessToFile(brain, viewer, file), 'read')) return undefined;
    const asWritten = viewer.role !== 'fork' || classOfName(file.realPath) === 'notes';
    return asWritten ? file : foldedFile(file);
  };
}

/**
 * Each member of `Brain` is listed here, so a new source of data does not compile until someone has
 * said what a viewer sees of it.
 */
const gatedBrain = perViewer((whole): Reader['brain'] => {
  const { brain, viewer } = whole;
  const seenFile = filesFor(whole);
  const history = seenHistory(whole);
  const filesUnder = memoize((folder) =>
    computed(() => brain.under(folder).flatMap((file) => seenFile(file) ?? [])),
  );
  const under = (folder: string): readonly BrainFile[] =>
    folder === '' ? brain.topLevel().flatMap(under) : filesUnder(folder).value;

  const seen: Reader['brain'] = {
    gated: true,
    name: brain.name,
    example: brain.example,
    services: brain.services,
    copy: NO_COPY,
    runDetails: NO_RUN_DETAILS,
    runWork: NO_RUN_WORK,
    words: NO_WORDS,
    meaning: NO_MEANING,
    wordings: NO_WORDINGS,
    file: (path) => seenFile(brain.file(path)),
    under,
    isInProgramme: (path) => brain.isInProgramme(path),
    topLevel: () => brain.topLevel().filter((name) => under(name).length > 0),
    hasFolder: (name) => brain.hasFolder(name),
    vanished: (name) => brain.vanished(name),
    leftOut: () => brain.leftOut().filter(({ path }) => seesLeftOut(whole, path)),
    resolve: (path) => brain.resolve(path),
    // Logs are ledgers, which nobody reads as files. The feature that keeps one decides what shows.
    log: () => NO_LINES,
    select: () => [],
    indexing: () => brain.indexing(),
    claims: viewer.role === 'fork' ? claimsForFork(whole) : () => brain.claims(),
    claimSource: () => '',
    database: viewer.role === 'fork' ? rowsForFork(whole) : () => brain.database(),
    sourceTroubles: () => visibleDiagnostics(whole, brain.sourceTroubles()),
    live: seenSessions(whole),
    host: () => (seesSessions(viewer) ? withoutSecrets(brain.host()) : NO_HOST),
    outputs: seenOutputs(whole),
    history: () => history,
    outside: seenOutside(whole),
    now: () => brain.now(),
    isPast: (time) => brain.isPast(time),
    countTokens: (text) => brain.countTokens(text),
  };
  linkToWhole(seen, brain);
  return seen;
});

/** The read gate. Whatever a view or a tool reads from this brain, its viewer may see. */
export function seenBy(viewpoint: Viewpoint): Reader {
  return { brain: gatedBrain(viewpoint), viewer: viewpoint.viewer };
}

/** What any agent may read. No key has an empty name, so no suspension applies to this reader. */
export const seenByAnyAgent = (brain: Brain) =>
  seenBy(viewpointOf(brain, { kind: 'agent', name: '' }));
