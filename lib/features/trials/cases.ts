import { seenBy } from '@/lib/access/seen-brain';
import { viewerOf } from '@/lib/access/viewer';
import type { Brain } from '@/lib/brain/brain';
import { repositoryOf } from '@/lib/brain/host';
import { rosterOf } from '@/lib/brain/roster';
import { costOf } from '@/lib/brain/runs/budget';
import type { RunEvent } from '@/lib/brain/runs/events';
import { checkCommandOf } from '@/lib/brain/runs/proof';
import { startRun, stepAt, type Run } from '@/lib/brain/runs/run';
import { runsWhere } from '@/lib/brain/runs/runs';
import { meanOf } from '@/lib/brain/trials/statistics';
import { brainAt } from '@/lib/brain/trials/trials';
import { instructionsFrom } from '@/lib/contract/instructions';
import type { Trial, TrialCase } from '@/lib/contract/trial';
import { protocolOf } from '@/lib/features/graph/card-view';
import { soulView } from '@/lib/features/learning/souls';
import { buildPacket } from '@/lib/features/workflows/tasks/claim-task';

/** The newest so many. More would cost more than anyone spends on one change. */
const MOST_CASES = 30;
const MOST_LOOKED_AT = 300;

/** What the job's worker would be given if the job were started now. Later guidance is left out: it may be the answer. */
export function givenTo(brain: Brain, { definition, tier, inputs, project, events, steps }: Run) {
  const viewer = viewerOf(brain, { kind: 'runner' });
  const start = { definition, tier, inputs, project, fromFork: false };
  const anew = startRun('trial', events[0] as RunEvent, start);
  const state = stepAt(anew, 0);
  const agent = steps[0]?.step.agents[0] ?? 'agent';
  const { packet } = buildPacket({ brain, viewer, find: () => undefined }, anew, state, agent);
  const reader = seenBy({ brain, viewer });
  const { file } = rosterOf(reader.brain).agents.get(agent) ?? {};
  const card = file && { ...protocolOf(reader.brain, file), soul: soulView(reader, agent) };
  return { packet, instructions: instructionsFrom(card) };
}

function caseOf(brain: Brain, run: Run): TrialCase[] {
  const { id, project, branch, landed } = run;
  if (!project || !branch || !landed || landed.revertedBy) return [];
  if (!repositoryOf(brain.host(), project) || !checkCommandOf(brain, run)) return [];
  // A landing is one commit, whose parent has all else that its tests may need.
  const commits = landed.elsewhere
    ? { base: branch.base, landed: landed.work }
    : { base: `${landed.commit}^`, landed: landed.commit };
  return [{ run: id, project, ...commits }];
}

/** The landed jobs with a check whose worker would be given something else after the change. */
export function casesFor(brain: Brain, files: Trial['files']) {
  const [before, after] = [brainAt(brain, files, 'before'), brainAt(brain, files, 'after')];
  const where = `todo IS NOT NULL AND project IS NOT NULL AND outcome = 'succeeded'
    ORDER BY startedAt DESC, id DESC LIMIT ${MOST_LOOKED_AT}`;
  const landed = runsWhere(brain, where).flatMap((run) =>
    caseOf(brain, run).map((found) => ({ run, found })),
  );
  const affects = new Map<string, boolean>();
  const affected = landed.filter(({ run }) => {
    const key = JSON.stringify([run.project, run.steps[0]?.step.agents]);
    if (!affects.has(key))
      affects.set(
        key,
        JSON.stringify(givenTo(before, run)) !== JSON.stringify(givenTo(after, run)),
      );
    return affects.get(key);
  });
  const taken = affected.slice(0, MOST_CASES);
  const costs = taken.flatMap(({ run }) => costOf(run) ?? []);
  return {
    cases: taken.map(({ found }) => found),
    unaffected: landed.length - affected.length,
    usualUsd: costs.length > 0 ? meanOf(costs) : null,
  };
}
