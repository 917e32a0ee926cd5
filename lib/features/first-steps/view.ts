import { notFound } from '@/lib/access/policy';
import { seenRuns } from '@/lib/access/records/seen-runs';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader } from '@/lib/access/viewer';
import type { FirstSteps } from '@/lib/contract/views/first-steps';
import { projectsOf } from '@/lib/features/projects/projects';

export function firstStepsView(reader: Reader): FirstSteps {
  const { brain, viewer } = reader;
  if (!seesSessions(viewer)) throw notFound('view');
  const { settings, suggested } = brain.host();
  const live = brain.live();
  return {
    hidden: settings.hideFirstSteps || !suggested || viewer.principal.readOnly === true,
    session: !live.examples && live.find({ inBrain: true, limit: 1 }).length > 0,
    project: [...projectsOf(brain).values()].some(({ note }) => note),
    run: seenRuns(reader).slice(0, 1).length > 0,
  };
}
