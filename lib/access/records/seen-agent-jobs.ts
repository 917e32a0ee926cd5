import { firstOf } from '@/lib/base/lists';
import { iso } from '@/lib/base/time';
import { rosterOf } from '@/lib/brain/roster';
import { costOf } from '@/lib/brain/runs/budget';
import { jobStateOf } from '@/lib/brain/runs/proof';
import { runById } from '@/lib/brain/runs/runs';
import { packetRefusal, senderOf } from '@/lib/brain/workflows/permits';
import { builtInAgents, isBuiltIn } from '@/lib/contract/built-in-agents';
import { takesJobs } from '@/lib/contract/takes-jobs';
import type { StepAgent } from '@/lib/contract/views/workflows';
import type { View } from '../feature';
import { agentNamed, knownAgents } from '../names';
import { notFound } from '../policy';
import type { Reader } from '../viewer';
import { wholeOf } from '../whole';
import { runName } from './run-name';
import { seesGiven } from './seen-given';
import { seenRuns } from './seen-runs';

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

/** Of an agent in the core, a fork learns the name and whether it takes a step, but not its status. */
export function stepAgentsView(reader: Reader): { agents: StepAgent[] } {
  const { brain, viewer } = reader;
  // The rules that bar an agent may be hidden.
  const whole = wholeOf(brain);
  const { agents } = rosterOf(brain);
  const known = knownAgents(reader).map(({ id }) => id);
  return {
    agents: [...new Set([...known, ...Object.keys(builtInAgents)])]
      .filter((id) => !packetRefusal(whole, { tier: viewer.tier }, senderOf(whole), id, 'SPAWN'))
      .map((id) => {
        const status = agents.get(id)?.status ?? '';
        return {
          id,
          builtIn: isBuiltIn(id),
          status: /^(|active?|actif|stable)$/i.test(status) ? null : status,
        };
      }),
  };
}

export const agentsForJobs = (reader: Reader) =>
  stepAgentsView(reader)
    .agents.filter(takesJobs)
    .map(({ id }) => id);
