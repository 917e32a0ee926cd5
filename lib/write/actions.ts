import { planRoute } from '@/lib/agents/route-action';
import { planCloseClaim, planHandOffClaim, planOpenClaim } from '@/lib/constitution/claim-actions';
import { checkNotHalted } from '@/lib/constitution/layer0';
import { checkNotSuspended, planClear, planSuspension } from '@/lib/constitution/suspensions';
import { Refusal } from '@/lib/contract/errors';
import type { Action, ActionOf, WriteRequest } from '@/lib/contract/write';
import { planGates, planTier } from '@/lib/gates/actions';
import { planRepair } from '@/lib/health/repair';
import { planUndo } from '@/lib/history/undo';
import { withOutcomes } from '@/lib/learning/bact';
import { planDecide, planRebase } from '@/lib/learning/decide';
import { planPropose } from '@/lib/learning/propose';
import { planScan, planThresholds } from '@/lib/learning/scribe';
import { planSoulProposal } from '@/lib/learning/souls';
import type { Viewer } from '@/lib/policy/viewer';
import { planBriefing, planBriefingSchedule, planSummary } from '@/lib/proactive/briefings';
import * as distillation from '@/lib/proactive/distillation';
import { checkChannel } from '@/lib/proactive/locks';
import { planMarkRead } from '@/lib/proactive/notifications';
import { planAcknowledge, planAnswer } from '@/lib/runs/answer';
import { planClaim } from '@/lib/runs/claim-task';
import { planRelease, planSignal } from '@/lib/runs/signal-task';
import * as steer from '@/lib/runs/steer';
import * as sessions from '@/lib/sessions/actions';
import { planFootprint } from '@/lib/sessions/threshold-action';
import { planSwitch } from '@/lib/workflows/switches';
import { planAppendNote } from './append-note';
import { checkActionSecrets, checkEdits, readOnly } from './check';
import type { Plan, WriteContext } from './plan';
import { planRawWrite } from './raw';

const callers = {
  anyone: { may: () => true, name: 'anyone' },
  people: { may: (viewer: Viewer) => viewer.human, name: 'a person' },
  agents: { may: (viewer: Viewer) => !viewer.human, name: 'an agent' },
  runner: { may: (viewer: Viewer) => viewer.principal.kind === 'runner', name: 'the runner' },
  owner: { may: (viewer: Viewer) => viewer.role === 'owner', name: 'the owner' },
};

type Planner<A> = (context: WriteContext, action: A) => Plan;

/** Each action: who may call it, and the pure function that plans it. */
const actions: { [Type in Action['type']]: [keyof typeof callers, Planner<ActionOf<Type>>] } = {
  'session.add': [
    'people',
    (context, action) =>
      sessions.planEdit(context, { ...action, edits: [{ ...action, op: 'add' }] }),
  ],
  'session.remove': [
    'people',
    (context, action) =>
      sessions.planEdit(context, { ...action, edits: [{ ...action, op: 'remove' }] }),
  ],
  'session.edit': ['people', sessions.planEdit],
  'session.create': ['people', sessions.planCreate],
  'session.rename': ['people', sessions.planRename],
  'session.delete': ['people', sessions.planDelete],
  'footprint.set': ['people', planFootprint],
  'route.set': ['people', planRoute],
  'gates.set': ['owner', planGates],
  'tier.set': ['owner', planTier],
  'history.undo': ['people', planUndo],
  'run.start': ['anyone', steer.planStart],
  'run.pause': ['people', steer.planPause],
  'run.resume': ['people', steer.planResume],
  'run.cancel': ['people', steer.planCancel],
  'run.retry': ['people', steer.planRetry],
  'run.intervene': ['people', steer.planIntervene],
  'task.claim': ['agents', planClaim],
  'task.signal': ['agents', planSignal],
  'task.release': ['agents', planRelease],
  'interaction.acknowledge': ['people', planAcknowledge],
  'interaction.answer': ['people', planAnswer],
  'ambient.switch': ['people', planSwitch],
  'ambient.tick': ['anyone', () => ({ summary: 'Deadlines are up to date' })],
  'note.append': ['anyone', planAppendNote],
  'workflow.delete': ['people', steer.planDeleteWorkflow],
  'proposal.create': ['anyone', planPropose],
  'proposal.decide': ['people', planDecide],
  'proposal.rebase': ['people', planRebase],
  'soul.propose': ['anyone', planSoulProposal],
  'scribe.scan': ['anyone', planScan],
  'scribe.set': ['people', planThresholds],
  'claim.open': ['agents', planOpenClaim],
  'claim.close': ['agents', planCloseClaim],
  'claim.handoff': ['agents', planHandOffClaim],
  'agent.clear': ['people', planClear],
  'health.fix': ['people', planRepair],
  'notifications.read': ['people', planMarkRead],
  'briefing.create': ['people', planBriefing],
  'briefing.schedule': ['people', planBriefingSchedule],
  'briefing.summarize': ['runner', planSummary],
  'distill.set': ['people', distillation.planDistillSettings],
  'distill.start': ['people', distillation.planDistillStart],
  'distill.cancel': ['people', distillation.planDistillCancel],
  'distill.progress': ['runner', distillation.planDistillProgress],
  'distill.save': ['runner', distillation.planDistillSave],
  'distill.finish': ['runner', distillation.planDistillFinish],
};

function planRequest(
  context: WriteContext,
  { path, content, revision, action }: WriteRequest,
): Plan {
  if (action && path === undefined && content === undefined) {
    const [who, plan] = actions[action.type] as [keyof typeof callers, Planner<Action>];
    if (!callers[who].may(context.viewer))
      throw new Refusal('forbidden', `Only ${callers[who].name} can use ${action.type}.`);
    checkActionSecrets(action);
    return plan(context, action);
  }
  if (action || path === undefined || content === undefined) {
    throw new Refusal('invalid', 'Give either path and content, or an action.');
  }
  if (context.viewer.principal.kind === 'runner')
    throw new Refusal('forbidden', 'The runner writes only through actions.');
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
    const plan = withOutcomes(brain, planRequest(context, request));
    checkEdits(context, plan);
    return plan;
  } catch (error) {
    const leaked = error instanceof Refusal && error.code === 'secret_detected';
    if (leaked && viewer.principal.kind === 'agent' && !request.dryRun)
      return planSuspension(context, error);
    throw error;
  }
}
