import { repeatOf } from '@/lib/access/records/seen-repeat';
import type { WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { ActionOf } from '@/lib/contract/write';
import { planStart } from './steer';

/** The new run follows the workflow as it is now, and is the run of whoever repeats it. */
export function planAgain(context: WriteContext, { run }: ActionOf<'run.again'>): Plan {
  const repeat = repeatOf(context, run);
  if (repeat instanceof Refusal) throw repeat;
  return planStart(context, { type: 'run.start', ...repeat });
}
