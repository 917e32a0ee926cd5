import type { Brain } from '@/lib/brain/brain';
import { repositoryOf, rulesOf } from '@/lib/brain/host';
import { layer0Of } from '@/lib/brain/public-facts';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { branchPlaceOf, chosenBranchOf } from '@/lib/brain/runs/place';
import { mergeElsewhereOf, runsToFinishOf } from '@/lib/brain/runs/proof';
import type { Run } from '@/lib/brain/runs/run';
import { eventAt, fieldsOf } from '@/lib/brain/runs/runs';
import { NO_RULES } from '@/lib/contract/project-rules';
import type { Chore, Chores } from '@/lib/contract/proof';

function choreOf(brain: Brain, run: Run): Chore[] {
  const place = branchPlaceOf(brain, run);
  if (!place || (!run.chore && !mergeElsewhereOf(brain, run))) return [];
  const { target = place.target, ...chore } = run.chore ?? {
    kind: 'notice',
    seq: run.events.length,
  };
  const { message } = fieldsOf(brain, run, eventAt(run, run.chore?.seq));
  const rules = rulesOf(brain.host(), run.project) ?? NO_RULES;
  return [{ ...place, ...chore, run: run.id, target, message, rules }];
}

/** What the runner is to do in projects' repositories. */
export function choresOf(brain: Brain): Chores {
  if (layer0Of(brain).halt) return { chores: [], tests: [] };
  const host = brain.host();
  return {
    chores: [...ownRunsOf(brain), ...runsToFinishOf(brain)].flatMap((run) => choreOf(brain, run)),
    tests: [...(host.tests ?? [])].flatMap(([project, { askedAt, rules, result }]) => {
      const repository = repositoryOf(host, project);
      const from = rules.landOn ?? chosenBranchOf(brain, project);
      return repository && !result ? { project, askedAt, repository, rules, from } : [];
    }),
  };
}
