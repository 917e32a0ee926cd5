import type { Planner } from '@/lib/access/feature';
import { seesSessions } from '@/lib/access/viewer';
import { programNamed, type Host } from '@/lib/brain/host';
import { together } from '@/lib/brain/plan';
import { ownRunsOf } from '@/lib/brain/runs/hold';
import { openSteps } from '@/lib/brain/runs/run';
import { carriersOf, waitOf } from '@/lib/brain/runs/worker-wait';
import { say } from '@/lib/contract/message';
import { conflict, forbidden, invalid } from '@/lib/contract/refusals';
import { workerNamesOf } from '@/lib/contract/settings';
import { Draft } from '../machine/draft';

/** An engine that no server runs cannot tell, so there the run waits and says why. */
export function requireWorker(host: Host, worker: string): void {
  const on = workerNamesOf(host);
  if (host.suggested && !on.includes(worker))
    throw invalid('workflows.worker-off', { worker, count: on.length, on: on.join(', ') });
}

/** The other worker starts a conversation of its own, with the task's memory and its work tree. */
export const planCarry: Planner<'run.carry'> = ({ brain, viewer }, { from, to }) => {
  if (!seesSessions(viewer)) throw forbidden('workflows.restart-host-only');
  requireWorker(brain.host(), to);
  const worker = programNamed(brain.host(), to)?.label ?? to;
  const plans = ownRunsOf(brain)
    .filter((run) =>
      openSteps(run).some(
        (state) => state.status === 'ready' && waitOf(brain, run, state)?.worker === from,
      ),
    )
    .filter((run) => carriersOf(brain, run).some(({ name }) => name === to))
    .map((run) => {
      const draft = new Draft(brain, run);
      const text = say('workflows.carried-to', { worker });
      draft.note(text, { by: viewer.id, carried: { from, to } });
      return draft.toPlan(text);
    });
  if (plans.length === 0) throw conflict('workflows.nothing-to-carry', { from, worker });
  return together(say('workflows.carried-runs', { count: plans.length, worker }), plans);
};
