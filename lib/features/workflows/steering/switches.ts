import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { visibleWorkflow } from '@/lib/access/records/seen-workflows';
import type { WriteContext } from '@/lib/access/viewer';
import { setValue } from '@/lib/base/yaml/edit';
import { editConfig } from '@/lib/brain/config';
import { NO_CHANGE } from '@/lib/brain/plan';
import { isSwitchedOn } from '@/lib/brain/public-facts';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import { say } from '@/lib/contract/message';
import type { ActionOf } from '@/lib/contract/write';
import { requireNoObstacle } from './schedule-obstacles';

type Switch = ActionOf<'ambient.switch'>;

function switchedId({ brain, viewer }: WriteContext, { kind, id, on }: Switch): string {
  if (kind === 'agent' && !isBuiltIn(id)) throw notFound('built-in-agent');
  // A switch can be turned off after its workflow has gone.
  if (kind === 'agent' || !on) return id;
  const workflow = visibleWorkflow(brain, viewer, id);
  if (!workflow.schedule) throw notFound('schedule');
  requireNoObstacle({ brain, viewer }, workflow);
  return workflow.id;
}

export const planSwitch: Planner<'ambient.switch'> = (context, action) => {
  const { brain } = context;
  const { kind, on } = action;
  const id = switchedId(context, action);
  const edit = editConfig(brain, (text) => setValue(text, [`${kind}s`, id], on));
  if (isSwitchedOn(brain, kind, id) === on) {
    requireAccess(context, edit.path, 'edit');
    return NO_CHANGE;
  }
  return {
    summary:
      kind === 'agent'
        ? say('workflows.switched-agent', { on, id })
        : say('workflows.switched-schedule', { on, id }),
    edits: [edit],
  };
};
