import { pageLink, type OpenDecision } from '@/lib/access/notice';
import { unfoldedWorkflows } from '@/lib/access/records/seen-workflows';
import { seesSessions, type Reader, type Viewpoint, type WriteContext } from '@/lib/access/viewer';
import { isSwitchedOn } from '@/lib/brain/public-facts';
import type { Workflow } from '@/lib/brain/workflows/workflows';
import { Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';
import { orRefusal } from '@/lib/contract/refusals';
import { checkedArguments, spellingOf } from './run-arguments';
import { checkStartable } from './start';

function refusalOf(check: () => unknown): Text | undefined {
  const result = orRefusal(check);
  return result instanceof Refusal ? result.text : undefined;
}

/** The runs that a schedule starts each time, by their project. */
export const scheduledProjects = ({ projects }: Workflow): (string | undefined)[] =>
  projects.length > 0 ? projects : [undefined];

/** What would refuse each of a schedule's runs, found by the checks of a real start. */
export function scheduleObstacles(viewpoint: Viewpoint, workflow: Workflow): Text[] {
  // A link cannot tell a project that does not exist from one that only the host knows.
  const judged = scheduledProjects(workflow).filter(
    (project) => !project || seesSessions(viewpoint.viewer) || spellingOf(viewpoint, project),
  );
  return judged.flatMap((project) => {
    const cause = refusalOf(() => checkedArguments(viewpoint, workflow, { project }));
    return cause
      ? say('workflows.schedule-obstacle', { hasProject: !!project, project: project ?? '', cause })
      : [];
  });
}

export function requireNoObstacle(context: WriteContext, workflow: Workflow): void {
  const [obstacle] = scheduleObstacles(context, workflow);
  if (obstacle) throw new Refusal('invalid', obstacle);
}

/** Schedules that are on and would fail, so that the host learns of it before their time. */
export function schedulesToMend(reader: Reader): OpenDecision[] {
  const { brain, viewer } = reader;
  if (!seesSessions(viewer)) return [];
  return unfoldedWorkflows(reader).flatMap((workflow) => {
    const { id, name, file, status, schedule } = workflow;
    // A draft is held back on purpose, and an invalid file may have lost its schedule to the mistake.
    const isMeant = status === 'invalid' || (status === 'ready' && schedule);
    if (!isMeant || !isSwitchedOn(brain, 'schedule', id)) return [];
    const detail =
      refusalOf(() => checkStartable(reader, workflow)) ?? scheduleObstacles(reader, workflow)[0];
    if (!detail) return [];
    const title = say('workflows.schedule-blocked', { name });
    return {
      id: `schedule:${id}:${file.revision}`,
      kind: 'schedule',
      title,
      storedTitle: title,
      detail,
      subject: id,
      link: pageLink('/ambient', 'workflow', id),
      time: file.modifiedAt,
    };
  });
}
