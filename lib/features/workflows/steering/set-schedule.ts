import { requireAccess } from '@/lib/access/editing';
import type { Planner } from '@/lib/access/feature';
import { mayEdit } from '@/lib/access/policy';
import { visibleWorkflow } from '@/lib/access/records/seen-workflows';
import { isTimeZone } from '@/lib/base/time';
import { cannotEdit, removeAt, setSource } from '@/lib/base/yaml/edit';
import { parseYaml } from '@/lib/base/yaml/parse';
import { spell, spellList } from '@/lib/base/yaml/spell';
import { get } from '@/lib/base/yaml/tree';
import { CONFIG_FILE } from '@/lib/brain/config';
import { overlay } from '@/lib/brain/overlay';
import { checkRevision } from '@/lib/brain/plan';
import { isSwitchedOn } from '@/lib/brain/public-facts';
import {
  PROJECT_KEYS,
  TIME_ZONE_KEYS,
  validCron,
  type Workflow,
} from '@/lib/brain/workflows/workflows';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';
import type { ActionOf } from '@/lib/contract/write';
import { spellingOf } from './run-arguments';
import { requireNoObstacle } from './schedule-obstacles';
import { checkStartable } from './start';
import { planSwitch } from './switches';

type Schedule = NonNullable<ActionOf<'workflow.schedule'>['schedule']>;

/** Sets a key under whichever of its spellings the file uses, or removes it. */
function withKey(text: string, spellings: string[], source: string | undefined): string {
  const { root } = parseYaml(text);
  const [key = spellings[0] ?? '', ...others] = spellings.filter((each) => get(root, each));
  const single = others.reduce((rest, other) => removeAt(rest, [other]), text);
  return source === undefined ? removeAt(single, [key]) : setSource(single, [key], source);
}

function withSchedule(workflow: Workflow, schedule: Schedule | null): string {
  const { cron, timeZone, projects = workflow.projects } = schedule ?? {};
  if (cron && !validCron(cron)) throw invalid('workflows.schedule-cron-invalid', { cron });
  if (timeZone && !isTimeZone(timeZone)) throw invalid('access.time-zone-invalid');
  let { text } = workflow.file;
  if (!cron || cron !== workflow.schedule) text = withKey(text, ['schedule'], cron && spell(cron));
  text = withKey(text, TIME_ZONE_KEYS, timeZone && spell(timeZone));
  if (projects.join('\n') === workflow.projects.join('\n')) return text;
  const [only] = projects;
  return withKey(
    text,
    PROJECT_KEYS,
    projects.length > 1 ? spellList(projects) : only && spell(only),
  );
}

/** Edits the workflow's file like any other write, so a fork's hand in it is noted. */
export const planSchedule: Planner<'workflow.schedule'> = (context, action) => {
  const { brain, viewer } = context;
  const { schedule } = action;
  const workflow = visibleWorkflow(brain, viewer, action.workflow);
  const { id, file } = workflow;
  requireAccess(context, file.path, 'edit');
  checkRevision(file.path, file, action.revision);
  if (workflow.status === 'invalid') checkStartable(context, workflow);
  const unknown = schedule?.projects?.find(
    (name) => !workflow.projects.includes(name) && !spellingOf(context, name),
  );
  if (unknown) throw invalid('workflows.project-not-found', { project: unknown });

  const edits = [{ path: file.path, text: withSchedule(workflow, schedule) }];
  const after = { brain: overlay(brain, edits), viewer };
  const saved = visibleWorkflow(after.brain, viewer, id);
  if (saved.status === 'invalid' || saved.schedule !== schedule?.cron)
    throw cannotEdit(say('workflows.schedule-not-read-back'));
  const wasOn = isSwitchedOn(brain, 'schedule', id);
  // Whoever cannot turn the switch leaves it. With no schedule, it starts nothing.
  const on = schedule
    ? (schedule.on ?? wasOn)
    : wasOn && !mayEdit(brain, viewer, `${CONFIG_FILE}.yml`);
  if (schedule && on) requireNoObstacle(after, saved);
  const switched =
    on === wasOn
      ? []
      : planSwitch(after, { type: 'ambient.switch', kind: 'schedule', id, on }).edits;
  return {
    summary: schedule
      ? say('workflows.schedule-saved', { id })
      : say('workflows.schedule-removed', { id }),
    edits: [...edits, ...(switched ?? [])],
  };
};
