import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { budgetOf, costOf, dollars, rounded } from '@/lib/brain/runs/budget';
import type { Run } from '@/lib/brain/runs/run';
import { parseDollars } from '@/lib/brain/workflows/fields';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import { Draft } from './draft';

/** What the owner named, or else the workflow's budget once more on top of what is spent. */
export function raisedBudget(run: Run, answer: unknown = ''): number {
  const spent = costOf(run) ?? 0;
  if (String(answer).trim() === '') return rounded(spent + (run.definition.budgetUsd ?? 0));
  const budget = parseDollars(String(answer)) ?? 0;
  if (rounded(budget) > spent) return budget;
  throw invalid('workflows.budget-too-low', { spent: dollars(spent) });
}

/** Asked only when a task is wanted, so a run that overspends on its last step still ends. */
export function askForBudget(brain: Brain, run: Run): Plan {
  const draft = new Draft(brain, run);
  const raised = dollars(raisedBudget(run));
  draft.ask(
    {
      kind: 'authorization',
      about: 'budget',
      title: say('workflows.budget-question-title'),
      questions: [
        { id: 'budget', text: say('workflows.budget-field', { raised }), required: false },
      ],
    },
    {
      text: say('workflows.budget-question-detail', {
        cost: dollars(costOf(run) ?? 0),
        budget: dollars(budgetOf(run) ?? 0),
        raised,
      }),
    },
  );
  return draft.toPlan(say('workflows.budget-raise-requested'), { result: { task: null } });
}
