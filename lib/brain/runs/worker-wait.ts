import { z } from 'zod';
import { MINUTE, SECOND } from '@/lib/base/time';
import { say, type Text } from '@/lib/contract/message';
import { waitCauseSchema } from '@/lib/contract/worker';
import type { Brain } from '../brain';
import type { CopyValue } from '../copy';
import { derive } from '../derive';
import { unfinishedRunsOf } from './runs';

const KEY = 'worker-wait';
const FIRST_BACK_OFF = 10 * SECOND;
const LONGEST_BACK_OFF = 10 * MINUTE;

const waitSchema = z.object({
  worker: z.string().nullable(),
  cause: waitCauseSchema,
  since: z.number(),
  until: z.number(),
});

export type Wait = z.infer<typeof waitSchema>;

/** A limit is the worker's and not one run's, so it outlasts the run that met it. */
export const keptWait = (wait: Wait | null): CopyValue => ({ key: KEY, value: wait });

export function backOff(earlierWaits: number): number {
  return Math.min(FIRST_BACK_OFF * 2 ** earlierWaits, LONGEST_BACK_OFF);
}

/** Why the worker is given no task now. */
export const waitOf = derive((brain: Brain): Wait | undefined => {
  // A wait is only ever kept together with a line of a run's log.
  unfinishedRunsOf(brain);
  const wait = waitSchema.safeParse(brain.copy.recall(KEY)).data;
  const isChosen = wait && (brain.host().settings.worker ?? wait.worker) === wait.worker;
  return isChosen && !brain.isPast(wait.until) ? wait : undefined;
});

export function describeWait({ cause, until }: Wait): Text {
  // Swedish writes "2027-01-02 14:05:00 CET", which reads the same in every language.
  const time = new Date(until).toLocaleString('sv', { timeZoneName: 'short' });
  return say('workflows.worker-waits', { cause, until: time });
}
