import { textAt } from '@/lib/base/yaml/tree';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say, type Text } from '@/lib/contract/message';
import type { Agenda } from '@/lib/contract/views/agenda';
import type { Brain } from '../brain';
import { documentOf } from '../documents';
import { repositoryOf, rulesOf } from '../host';
import { projectNoteOf } from '../project-notes';
import type { BranchPlace } from '../run-work';
import { openSteps, type Run, type StepState } from './run';

/** In CORTEX 3, the work of a project that is left more to itself piles up on this branch. */
const AUTONOMOUS_BRANCH = 'dev/autonome';

/** The branch that a project's work starts from and lands on, unless that is the one checked out. */
export function chosenBranchOf(brain: Brain, project = ''): string | undefined {
  const note = projectNoteOf(brain, project);
  const level = note && textAt(documentOf(note).root, 'palier');
  const isAutonomous = /^[bc]\b/i.test(level?.trim() ?? '');
  return rulesOf(brain.host(), project)?.landOn ?? (isAutonomous ? AUTONOMOUS_BRANCH : undefined);
}

const needsRepository = ({ project, definition }: Run) =>
  project !== undefined && !definition.job?.noRepository;

/** Where the executor works on a run. Undefined with no project, and for a project with no repository. */
export function placeOf(brain: Brain, run: Run): Agenda['ready'][number]['place'] {
  const repository = needsRepository(run)
    ? repositoryOf(brain.host(), run.project ?? '')
    : undefined;
  if (!repository) return undefined;
  const isSentBack = run.steps.some(({ rounds, visits }) => rounds > 0 || visits > 1);
  return {
    run: run.id,
    repository,
    base: run.branch?.base ?? null,
    rules: rulesOf(brain.host(), run.project),
    target: chosenBranchOf(brain, run.project) ?? run.branch?.from,
    isSentBack: isSentBack && !!run.definition.job,
  };
}

export function lacksRepository(brain: Brain, run: Run): boolean {
  return needsRepository(run) && !placeOf(brain, run);
}

/** The executor has had this step, in the repository of the run's project. */
export function workedInRepository(run: Run, { holders, workers }: StepState): boolean {
  return run.project !== undefined && holders.includes('runner') && !workers.every(isBuiltIn);
}

/** Why the executor cannot take a step that is ready, if the cause is the run's project. */
export function placeReason(brain: Brain, run: Run): { text: Text; stuck: boolean } | undefined {
  // An engine that no server runs has not read the settings.
  if (brain.host().suggested && lacksRepository(brain, run))
    return { text: say('workflows.project-without-repository'), stuck: true };
  const isTaken = openSteps(run).some(
    (state) => state.status === 'running' && workedInRepository(run, state),
  );
  return isTaken ? { text: say('workflows.waits-work-tree'), stuck: false } : undefined;
}

export function branchPlaceOf(brain: Brain, run: Run): BranchPlace | undefined {
  const { repository, target } = placeOf(brain, run) ?? {};
  if (!repository || !run.branch) return undefined;
  return { repository, branch: run.branch.name, base: run.branch.base, target };
}
