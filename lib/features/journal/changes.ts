import { classOf } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import { countBefore } from '@/lib/base/lists';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord, Outline } from '@/lib/brain/change';
import type { OutsideChange } from '@/lib/brain/outside';
import { describeOutside, outsideChangesOf } from '@/lib/features/history/outside-changes';
import { findProject } from '@/lib/features/projects/projects';
import { changeLink, isWithin, projectNamed, projectOfPaths, type Entry, type Span } from './entry';

/** What these do has an entry of another kind. */
const TOLD_ELSEWHERE = /^(claim\.(open|close)|todo\.set|proposal\.decide)$/;

/** The writes through Cosmos in a span, newest first. It reads few of those outside it. */
export function writesWithin(
  brain: Brain,
  span: Span,
  wanted: (outline: Outline) => boolean,
): ChangeRecord[] {
  const changes = brain.history().changes(wanted);
  const timeAt = (index: number) => Date.parse(changes.slice(index, index + 1)[0]?.at ?? '');
  const countSince = (time: number) => countBefore(changes.length, (at) => timeAt(at) >= time);
  return changes
    .slice(countSince(span.to), countSince(span.from))
    .filter(({ at }) => isWithin(span, Date.parse(at)));
}

const pathsOf = ({ files }: ChangeRecord | OutsideChange) => files.map(({ path }) => path);

export const isPrivate = (brain: Brain, paths: string[]) =>
  paths.some((path) => classOf(brain, path) === 'private');

/** By its repository, its files, or the scope in a message such as `feat(shop): …`. */
function projectOfCommit(brain: Brain, commit: OutsideChange): string | undefined {
  const scope = /^\w+\(([^)]+)\)!?:/.exec(commit.subject ?? '')?.[1];
  return (
    projectNamed(brain, commit.project) ??
    projectOfPaths(brain, [commit.repository ?? '', ...pathsOf(commit)]) ??
    findProject(brain, scope)?.id
  );
}

export function commitEntries({ brain }: Reader, span: Span): Entry[] {
  return brain
    .outside()
    .changes.filter(({ source, at }) => source === 'commit' && isWithin(span, at))
    .map((commit) => ({
      id: `commit:${commit.id}`,
      kind: 'commit',
      at: commit.at,
      text: describeOutside(commit),
      project: projectOfCommit(brain, commit),
      by: commit.author,
      detail: commit.repository && `${commit.repository}/`,
      link: changeLink(commit.id),
      private: commit.private || isPrivate(brain, pathsOf(commit)),
    }));
}

export function writeEntries({ brain }: Reader, span: Span): Entry[] {
  return writesWithin(brain, span, ({ action }) => !TOLD_ELSEWHERE.test(action)).map((change) => ({
    id: `change:${change.id}`,
    kind: 'change',
    at: Date.parse(change.at),
    text: change.summary,
    project: projectOfPaths(brain, pathsOf(change)),
    by: change.by,
    link: changeLink(change.id),
    private: isPrivate(brain, pathsOf(change)),
  }));
}

/** One entry for all that other programs saved, which History lists one by one. */
export function diskEntries({ brain }: Reader, span: Span): Entry[] {
  const saves = outsideChangesOf(brain).filter(
    ({ source, at }) => source === 'disk' && isWithin(span, at),
  );
  const [latest] = saves;
  if (!latest) return [];
  const files = [...new Map(saves.flatMap(({ files }) => files.map((f) => [f.path, f]))).values()];
  const paths = files.map(({ path }) => path);
  return [
    {
      id: 'change:disk',
      kind: 'change',
      at: latest.at,
      text: describeOutside({ ...latest, files }),
      project: files.length === 1 ? projectOfPaths(brain, paths) : undefined,
      link: saves.length === 1 ? changeLink(latest.id) : '/history?by=disk',
      private: files.length === 1 && isPrivate(brain, paths),
    },
  ];
}
