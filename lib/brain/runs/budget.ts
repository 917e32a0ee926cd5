import { say, type Text } from '@/lib/contract/message';
import type { Payer } from '@/lib/contract/worker';
import { openInteractions, type Run } from './run';

/** To a millionth of a dollar, so that a sum compares as it is written. */
export const rounded = (amount: number) => Number(amount.toFixed(6));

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

export function budgetOf({ events, definition }: Run): number | undefined {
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
