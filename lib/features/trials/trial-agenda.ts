import { seenByAnyAgent } from '@/lib/access/seen-brain';
import type { Brain } from '@/lib/brain/brain';
import { repositoryOf, rulesOf } from '@/lib/brain/host';
import { overlay } from '@/lib/brain/overlay';
import { runById } from '@/lib/brain/runs/runs';
import { nextSlotOf, whyWaits } from '@/lib/brain/trials/next-attempt';
import { brainAt, openTrialsOf, reportOf, spentOn } from '@/lib/brain/trials/trials';
import type { Side, Trial, TrialAttempt, TrialWork } from '@/lib/contract/trial';
import { givenTo } from './cases';

/** What any agent may read, and so no secret, ledger or `vie/`. The job's to-do is left out: its closing report may hold the answer. */
function filesOfCopy(brain: Brain, trial: Trial, side: Side): TrialWork['files'] {
  const changed = new Map(trial.files.map((file) => [file.path, file[side] ?? undefined]));
  return seenByAnyAgent(brain)
    .brain.under('')
    .filter(({ unbuilt }) => !unbuilt)
    .map(({ path }) => ({ path, text: changed.get(path) }));
}

export function trialAgendaOf(brain: Brain): { attempt: TrialAttempt | null } {
  const trial = openTrialsOf(brain).find((each) => !whyWaits(brain, each));
  const slot = trial && nextSlotOf(brain, trial);
  const found = slot && trial.cases[slot.index];
  if (!found) return { attempt: null };
  const { number, side, row, attempts } = slot;
  const run = runById(brain, found.run);
  const todo = run?.definition.job?.todo?.path;
  const isChanged = trial.files.some(({ path }) => path === todo);
  const tried = overlay(
    brainAt(brain, trial.files, side),
    todo && !isChanged ? [{ path: todo, text: null }] : [],
  );
  const step = run?.steps[0]?.step;
  const { base, landed, project } = found;
  const common = { trial: trial.id, number, worker: trial.worker, base, landed };
  const repository = repositoryOf(brain.host(), project);
  const rules = rulesOf(brain.host(), project);
  if (!run || !repository || !rules?.check) return { attempt: { ...common, work: null } };
  return {
    attempt: {
      ...common,
      worked: row?.state === 'worked' ? reportOf(brain, trial, number) : undefined,
      work: {
        model: (step?.worker ?? trial.worker) === trial.worker ? step?.model : undefined,
        budgetUsd: trial.budgetUsd - spentOn(attempts),
        repository,
        rules,
        ...givenTo(tried, run),
        files: filesOfCopy(tried, trial, side),
      },
    },
  };
}
