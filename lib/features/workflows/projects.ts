import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader } from '@/lib/access/viewer';
import { commandLine } from '@/lib/base/text/command-line';
import type { Brain } from '@/lib/brain/brain';
import { filesIn } from '@/lib/brain/documents';
import { repositoryOf } from '@/lib/brain/host';
import { MARKDOWN_FILE, stem } from '@/lib/brain/paths';
import type { BranchPlace } from '@/lib/brain/run-work';
import { unfiltered } from '@/lib/brain/unfiltered';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say, type Text, type Worded } from '@/lib/contract/message';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { Ambient } from '@/lib/contract/views/workflows';
import { NO_BRANCH, type RunBranch } from '@/lib/contract/work';
import { foldersKeptFor } from './kept-folders';
import { fieldOf } from './payloads';
import { openSteps, type Run, type StepState } from './run';
import { payloadOf } from './runs';

/** Only the person who serves the brain learns which projects have a repository. */
export function seenProjects({ brain }: Reader): Ambient['projects'] {
  const host = brain.host();
  const noted = filesIn(brain, 'projets', MARKDOWN_FILE)
    .map(({ path }) => stem(path))
    .filter((name) => !/^(_|readme$)/i.test(name));
  return [...new Set([...noted, ...Object.keys(host.settings.projects)])]
    .sort()
    .map((name) => ({ name, hasRepository: repositoryOf(host, name) !== undefined }));
}

/** Where the executor works on a run. Undefined with no project, and for a project with no repository. */
export function placeOf(brain: Brain, run: Run): Agenda['ready'][number]['place'] {
  const repository =
    run.project === undefined ? undefined : repositoryOf(brain.host(), run.project);
  return repository ? { run: run.id, repository, base: run.branch?.base ?? null } : undefined;
}

export function lacksRepository(brain: Brain, run: Run): boolean {
  return run.project !== undefined && !placeOf(brain, run);
}

/** The executor has had this step, in the repository of the run's project. */
export function workedInRepository(run: Run, { holders, workers }: StepState): boolean {
  return run.project !== undefined && holders.includes('runner') && !workers.every(isBuiltIn);
}

/** Why the executor cannot take a step that is ready, if the cause is the run's project. */
export function placeReason(brain: Brain, run: Run): { text: Text; stuck: boolean } | undefined {
  // An engine that no server runs has not read the settings.
  if (brain.host().suggested && lacksRepository(brain, run)) {
    const text = say('workflows.project-no-repository-give');
    return { text, stuck: true };
  }
  const isTaken = openSteps(run).some(
    (state) => state.status === 'running' && workedInRepository(run, state),
  );
  return isTaken ? { text: say('workflows.waits-turn-runs-work'), stuck: false } : undefined;
}

export function branchPlaceOf(brain: Brain, run: Run): BranchPlace | undefined {
  const repository = placeOf(brain, run)?.repository;
  if (!repository || !run.branch) return undefined;
  return { repository, branch: run.branch.name, base: run.branch.base };
}

/** A person turned a step's result down, and the step has not succeeded since. */
function isRejected(brain: Brain, run: Run): boolean {
  return run.events.some((event) => {
    const question = event.type === 'decision' && run.interactions.get(event.interaction?.id ?? '');
    if (!question || (question.about !== 'result' && question.about !== 'item')) return false;
    const hasSucceeded = run.steps[event.step ?? -1]?.status === 'succeeded';
    return !hasSucceeded && fieldOf(payloadOf(brain, run, event), 'decision') === 'reject';
  });
}

function standingOf(brain: Brain, run: Run): Partial<RunBranch> {
  const place = branchPlaceOf(brain, run);
  if (!place) return {};
  const tip = brain.runWork.tip(place);
  if (!tip) return { branchState: 'gone' };
  const state = tip.state === 'open' && isRejected(brain, run) ? 'rejected' : tip.state;
  const merge = commandLine('git', '-C', place.repository, 'merge', place.branch);
  return { commit: tip.commit, branchState: state, mergeCommand: state === 'open' ? merge : null };
}

export function seenBranch({ brain, viewer }: Reader, run: Run): Worded<RunBranch> {
  const branch = run.branch?.name ?? null;
  if (!seesSessions(viewer))
    return { ...NO_BRANCH, branch: viewer.role === 'fork' ? null : branch };
  const whole = unfiltered(brain);
  const commits = whole.runWork.commits(run.id);
  const leftOut = new Map(commits.flatMap((work) => work.leftOut).map((file) => [file.path, file]));
  return {
    ...NO_BRANCH,
    branch,
    ...standingOf(whole, run),
    leftOut: [...leftOut.values()],
    otherBranches: [...new Set(commits.flatMap((work) => work.otherBranches))],
    keptFolders: foldersKeptFor(whole, run),
  };
}
