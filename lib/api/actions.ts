import type { Caller, Planner } from '@/lib/access/feature';
import { checkNotSuspended, planSuspension } from '@/lib/access/suspensions';
import { seesSessions, type Viewer, type WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { checkNotHalted } from '@/lib/brain/public-facts';
import { Refusal } from '@/lib/contract/errors';
import { forbidden, invalid } from '@/lib/contract/refusals';
import type { Action, WriteRequest } from '@/lib/contract/write';
import { checkChannel } from '@/lib/features/gates/tier-limits';
import { withCortexWarnings } from '@/lib/features/health/cortex-doctor';
import { withReopening } from '@/lib/features/learning/reopen';
import { planRawWrite } from '@/lib/features/notes/actions';
import { withBacklogIndexes } from '@/lib/features/projects/backlog-index';
import { withAuthors } from '@/lib/features/workflows/steering/authors';
import { checkActionSecrets, checkEdits, readOnly } from './check';
import { actions } from './features';
import { withoutLeftovers } from './leftovers';

const callers: Record<Caller, (viewer: Viewer) => boolean> = {
  anyone: () => true,
  people: (viewer) => viewer.human,
  agents: (viewer) => !viewer.human,
  runner: (viewer) => viewer.principal.kind === 'runner',
  owner: (viewer) => viewer.role === 'owner',
  host: seesSessions,
};

export function mayUse(viewer: Viewer, type: Action['type']): boolean {
  return callers[actions[type][0]](viewer);
}

/** The runner's reports, which change nothing in the brain. */
const REPORTS: Action['type'][] = [
  'project.tested',
  'trial.report',
  'task.show',
  'run.commit',
  'folder.keep',
];

export function isForHost({ action }: WriteRequest): boolean {
  if (!action) return false;
  return actions[action.type][0] === 'host' || REPORTS.includes(action.type);
}

function planRequest(
  context: WriteContext,
  { path, content, revision, action }: WriteRequest,
): Plan {
  if (action && path === undefined && content === undefined) {
    const [who, plan] = actions[action.type] as [Caller, Planner<Action['type']>];
    if (!mayUse(context.viewer, action.type))
      throw forbidden('api.only-caller', { who, type: action.type });
    checkActionSecrets(action);
    return plan(context, action);
  }
  if (action || path === undefined || content === undefined)
    throw invalid('api.write-shape-invalid');
  if (context.viewer.principal.kind === 'runner') throw forbidden('api.runner-raw-write-refused');
  return planRawWrite(context, path, content, revision);
}

/** Authorises, plans and checks a write. It changes nothing; a refusal is thrown. */
export function planWrite(context: WriteContext, request: WriteRequest): Plan {
  const { brain, viewer } = context;
  checkNotHalted(brain);
  if (viewer.principal.readOnly) throw readOnly();
  checkNotSuspended(brain, viewer);
  checkChannel(brain, viewer);
  try {
    const asked = withoutLeftovers(context, planRequest(context, request));
    const recorded = withAuthors(context, withReopening(brain, asked));
    const plan = withBacklogIndexes(context, recorded);
    checkEdits(context, plan);
    return request.dryRun ? withCortexWarnings(context, plan) : plan;
  } catch (error) {
    const leaked = error instanceof Refusal && error.code === 'secret_detected';
    if (leaked && viewer.principal.kind === 'agent' && !request.dryRun)
      return planSuspension(context, error);
    throw error;
  }
}
