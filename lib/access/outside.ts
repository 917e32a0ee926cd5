import { maskText } from '@/lib/base/secrets/mask';
import { deriveEach } from '@/lib/brain/derive';
import { NO_OUTSIDE, type Outside, type OutsideChange } from '@/lib/brain/outside';
import { seesVersions } from './changes';
import type { Versions } from './diffs';
import { seesPath } from './hidden-claims';
import { accessTo } from './policy';
import { shownId, withoutHidden } from './redaction';
import { seesSessions, type Viewpoint } from './viewer';
import { wholeOf } from './whole';

/** What the viewer sees of a change. A field that is not named here does not show. */
function seenChange(whole: Viewpoint, change: OutsideChange): OutsideChange | undefined {
  const { brain, viewer } = whole;
  const { id, source, at, author, subject, repository, project, marked } = change;
  const isOwner = viewer.role === 'owner';
  // The owner knows the names of the kernel's files, though not their text.
  const knows = (path: string) =>
    isOwner ? accessTo(brain, viewer, path) !== 'none' : seesPath(whole, path);
  const files = change.files.filter(({ path }) => knows(path));
  if (project !== undefined) {
    if (!seesSessions(viewer)) return undefined;
  } else if (source === 'disk') {
    if (files.length === 0 || (marked && !isOwner)) return undefined;
  } else if (!isOwner) {
    // A message speaks of all that its commit touches, so one hidden file hides the whole of it.
    if (marked || files.length === 0 || files.length < change.files.length) return undefined;
  }
  return {
    ...{ id, source, at, repository, project, files, marked },
    private: change.private,
    author: author && shownId(whole, maskText(author)),
    subject: subject && withoutHidden(brain, viewer, maskText(subject)),
  };
}

/** The changes made outside Cosmos, as one viewer sees them. Their texts come from `versionsOf`. */
export function seenOutside(whole: Viewpoint): () => Outside {
  const seen = deriveEach((change: OutsideChange) => seenChange(whole, change));
  const among = (changes: readonly OutsideChange[]) => changes.flatMap((each) => seen(each) ?? []);
  const all = () => whole.brain.outside();
  const outside: Outside = {
    commits: (span) => among(all().commits(span)),
    saves: (span) =>
      all()
        .saves(span)
        .flatMap((save) => seenChange(whole, save) ?? []),
    find: (id) => among([all().find(id) ?? []].flat())[0],
    creating: (path) => (seesPath(whole, path) ? among(all().creating(path)) : []),
    texts: NO_OUTSIDE.texts,
    trouble: () => (seesSessions(whole.viewer) ? all().trouble() : undefined),
  };
  return () => outside;
}

/** Both texts of each file of a change, where they were kept and the viewer may read them. */
export function versionsOf(
  { brain: anyBrain, viewer }: Viewpoint,
  change: OutsideChange,
): Versions[] {
  const whole = { brain: wholeOf(anyBrain), viewer };
  const files = change.files.filter(({ path }) => seesPath(whole, path));
  const ids = files.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const texts = whole.brain.outside().texts(change, ids);
  return files.flatMap(({ path, ...sides }) => {
    const [before, after] = [sides.before, sides.after].map((id) => id && texts.get(id));
    if (before === undefined || after === undefined) return [];
    return seesVersions(whole, { path, before, after }) ? [{ path, before, after }] : [];
  });
}
