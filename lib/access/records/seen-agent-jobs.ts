import { firstOf } from '@/lib/base/lists';
import { iso } from '@/lib/base/time';
import { costOf } from '@/lib/brain/runs/budget';
import { jobStateOf } from '@/lib/brain/runs/proof';
import { runById } from '@/lib/brain/runs/runs';
import { packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import type { View } from '../feature';
import { agentNamed } from '../names';
import { notFound } from '../policy';
import { wholeOf } from '../whole';
import { runName } from './run-name';
import { seesGiven } from './seen-given';
import { seenRuns } from './seen-runs';
import { agentsForJobs } from './seen-step-agents';

const MOST_JOBS = 30;
/** A viewer who may see few of them must not make Cosmos open every log. */
const MOST_OPENED = MOST_JOBS * 10;

/** A job is left out if its own page would not tell the viewer its agent. */
export const agentJobsView: View<'agent-jobs/{id}'> = (request) => {
  const { brain, viewer } = request;
  const agent = agentNamed(brain, viewer, request.id);
  if (!agent || agent.hidden) throw notFound('agent');
  const whole = wholeOf(brain);
  const isSeen = ({ id }: { id: string }) => {
    const run = runById(whole, id);
    return !!run && seesGiven(request, run);
  };
  const listed = seenRuns(request, { where: 'agent = ?', values: [agent.id] });
  const latest = firstOf(listed.slice(0, MOST_OPENED), MOST_JOBS + 1, isSeen);
  return {
    takesJobs: agentsForJobs(request).includes(agent.id),
    barredBy:
      viewer.role === 'fork'
        ? undefined
        : packetRefusal(whole, viewer, senderOf(whole), agent.id, 'SPAWN'),
    jobs: latest
      .slice(0, MOST_JOBS)
      .flatMap(({ id }) => runById(whole, id) ?? [])
      .map((run) => ({
        run: run.id,
        title: runName(request, run),
        state: jobStateOf(whole, run),
        startedAt: iso(run.startedAt),
        costUsd: costOf(run) ?? null,
      })),
    hasOlder: latest.length > MOST_JOBS,
  };
};
