import type { Brain } from '@/lib/brain/brain';
import { yamlFile, yamlRoot } from '@/lib/brain/documents';
import { isBuiltIn } from '@/lib/contract/built-in-agents';
import type { ActionOf } from '@/lib/contract/write';
import { notFound } from '@/lib/policy/policy';
import type { FileEdit, Plan, WriteContext } from '@/lib/write/plan';
import { setValue } from '@/lib/yaml/edit';
import { flagAt } from '@/lib/yaml/tree';
import { visibleWorkflow } from './workflows';

export const CONFIG_FILE = 'ambient/config';

const NEW_CONFIG = '# What runs by itself. Anything not listed here is off.\nversion: 1\n';

export function isSwitchedOn(brain: Brain, kind: 'agent' | 'schedule', id: string): boolean {
  return flagAt(yamlRoot(brain, CONFIG_FILE), `${kind}s`, id) ?? false;
}

export function editConfig(brain: Brain, edit: (text: string) => string): FileEdit {
  const file = yamlFile(brain, CONFIG_FILE);
  return { path: file?.path ?? `${CONFIG_FILE}.yml`, text: edit(file?.text ?? NEW_CONFIG) };
}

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
