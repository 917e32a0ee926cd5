import type { Brain } from '@/lib/brain/brain';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import type { Payer } from '@/lib/contract/worker';
import { Draft } from './draft';
import { parseDollars } from './fields';
import { simpleLadder } from './oversight';
import { openInteractions, type Run } from './run';

/** To a millionth of a dollar, so that a sum compares as it is written. */
const rounded = (amount: number) => Number(amount.toFixed(6));

export function dollars(amount: number): Text {
  const [whole, fraction] = amount
    .toFixed(4)
    .replace(/0{1,2}$/, '')
    .split('.');
  return say('workflows.dollars', { whole, fraction });
}

/** Undefined until a worker has reported a cost. */
export function costOf({ events }: Run): number | undefined {
  const costs = events.flatMap(({ costUsd }) => costUsd ?? []);
  return costs.length > 0 ? rounded(costs.reduce((sum, cost) => sum + cost)) : undefined;
}

/** Who was billed for the latest attempt, where its worker could tell. */
export function payerOf({ events }: Run): Payer | undefined {
  return events.findLast(({ payer }) => payer)?.payer;
}

function budgetOf({ events, definition }: Run): number | undefined {
  return (
    definition.budgetUsd &&
    (events.findLast(({ budgetUsd }) => budgetUsd)?.budgetUsd ?? definition.budgetUsd)
  );
}

export function budgetLeft(run: Run): number {
  const budget = budgetOf(run);
  return budget === undefined ? Infinity : rounded(budget - (costOf(run) ?? 0));
}

export function awaitsBudget(run: Run): boolean {
  return (
    run.definition.budgetUsd !== undefined &&
    openInteractions(run).some(({ about }) => about === 'budget')
  );
}

/** What the owner named, or else the workflow's budget once more on top of what is spent. */
export function raisedBudget(run: Run, answer: unknown = ''): number {
  const spent = costOf(run) ?? 0;
  if (String(answer).trim() === '') return rounded(spent + (run.definition.budgetUsd ?? 0));
  const budget = parseDollars(String(answer)) ?? 0;
  if (rounded(budget) > spent) return budget;
  throw new Refusal('invalid', say('workflows.name-amount-above-spent', { spent: dollars(spent) }));
}

/** Asked only when a task is wanted, so a run that overspends on its last step still ends. */
export function askForBudget(brain: Brain, run: Run): Plan {
  const draft = new Draft(brain, run);
  const raised = dollars(raisedBudget(run));
  draft.ask(
    {
      kind: 'authorization',
      about: 'budget',
      title: say('workflows.runs-budget-spent-raise'),
      questions: [
        {
          id: 'budget',
          text: say('workflows.new-budget-usd-if', { raised }),
          required: false,
        },
      ],
      ladder: simpleLadder(['owner']),
    },
    {
      type: 'question',
      text: say('workflows.run-cost-budget-approving', {
        cost: dollars(costOf(run) ?? 0),
        budget: dollars(budgetOf(run) ?? 0),
        raised,
      }),
    },
  );
  return draft.toPlan(say('workflows.asked-owner-raise-budget'), { result: { task: null } });
}
