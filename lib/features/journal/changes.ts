import { classOf } from '@/lib/access/policy';
import type { Reader } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import type { ChangeRecord } from '@/lib/brain/change';
import type { OutsideChange } from '@/lib/brain/outside';
import { describeOutside, savesWithin } from '@/lib/features/history/outside-changes';
import { findProject } from '@/lib/features/projects/projects';
import {
  changeLink,
  projectNamed,
  projectOfPaths,
  writerName,
  type Entry,
  type Span,
} from './entry';

/** What these do has an entry of another kind. */
const TOLD_ELSEWHERE = /^(claim\.(open|close)|todo\.set|proposal\.decide)$/;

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
    .commits(span)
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
  return brain
    .history()
    .within(span)
    .filter(({ action }) => !TOLD_ELSEWHERE.test(action))
    .map((change) => ({
      id: `change:${change.id}`,
      kind: 'change',
      at: Date.parse(change.at),
      text: change.summary,
      project: projectOfPaths(brain, pathsOf(change)),
      by: writerName(change.by),
      link: changeLink(change.id),
      private: isPrivate(brain, pathsOf(change)),
    }));
}

/** One entry for all that other programs saved, which History lists one by one. */
export function diskEntries({ brain }: Reader, span: Span): Entry[] {
  const saves = savesWithin(brain, span);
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
