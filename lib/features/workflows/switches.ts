import { notFound } from '@/lib/access/policy';
import type { WriteContext } from '@/lib/access/viewer';
import { setValue } from '@/lib/base/yaml/edit';
import { editConfig } from '@/lib/brain/config';
import type { Plan } from '@/lib/brain/plan';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import type { ActionOf } from '@/lib/contract/write';
import { visibleWorkflow } from './workflows';

export function planSwitch(
  { brain, viewer }: WriteContext,
  { kind, id, on }: ActionOf<'ambient.switch'>,
): Plan {
  const known =
    kind === 'agent' ? isBuiltIn(id) : !on || visibleWorkflow(brain, viewer, id).schedule;
  if (!known) throw notFound(kind === 'agent' ? 'built-in agent' : 'schedule');
  return {
    summary: `Turned ${on ? 'on' : 'off'} ${kind === 'agent' ? id : `the schedule of ${id}`}`,
    edits: [editConfig(brain, (text) => setValue(text, [`${kind}s`, id], on))],
  };
}
