import type { OpenDecision } from '@/lib/access/notice';
import { isUndone } from '@/lib/access/records/approvals';
import { bactFile } from '@/lib/access/records/seen-bact';
import { proposalWords } from '@/lib/access/records/seen-proposals';
import { seenTrialSummary } from '@/lib/access/records/seen-trials';
import { shownData } from '@/lib/access/redaction';
import { seesSessions, type Reader } from '@/lib/access/viewer';
import { agentIdOf } from '@/lib/brain/agent';
import { isAgentComplement, viewPathOfSource } from '@/lib/brain/agent-view';
import type { Brain } from '@/lib/brain/brain';
import { editTargetOf, sessionsOf } from '@/lib/brain/manifests';
import { folderOf, stem } from '@/lib/brain/paths';
import { isMeasured } from '@/lib/brain/proposals/proposal';
import { canBeBroken } from '@/lib/brain/rules/breaks';
import { scopeOfRulesFile } from '@/lib/brain/rules/places';
import { brainRulesOf } from '@/lib/brain/rules/rules';
import { say, type Text } from '@/lib/contract/message';
import type { Bact } from '@/lib/contract/views/learning';
import { measuredBootOf, sessionsOfType } from '@/lib/features/live/measured';
import { ruleRecordOf } from '@/lib/features/rules/record';
import { cyclesIn, type Cycle } from './bact';
import { passesOf, recurrenceOf, type Reach } from './change-runs';

type Evidence = Bact['entries'][number]['evidence'];

/** The inbox looks at no more changes than these, the latest. */
const MOST_WATCHED = 30;

/** Undefined where Cosmos cannot tell which runs are given the file, or the rule is gone. */
function reachOf(brain: Brain, { entry }: Cycle): Reach | undefined {
  const { rule, workflow, applied_to: path } = entry;
  if (rule) return brainRulesOf(brain).find(({ id }) => id === rule);
  if (workflow) return { workflow };
  if (isAgentComplement(path)) return { agent: agentIdOf(viewPathOfSource(path) ?? '') };
  return folderOf(path) === 'projets' ? { project: stem(path) } : scopeOfRulesFile(brain, path);
}

function runsOf(reader: Reader, cycle: Cycle) {
  const reach = cycle.changedAt === undefined ? undefined : reachOf(reader.brain, cycle);
  return reach && passesOf(reader, cycle, reach);
}

function trialOf(reader: Reader, { entry: { proposal } }: Cycle) {
  return (proposal && seenTrialSummary(reader, proposal)) || null;
}

function recordOf(reader: Reader, { entry }: Cycle): Evidence['rule'] {
  const rule = brainRulesOf(reader.brain).find(({ id }) => id === entry.rule);
  const record = rule && canBeBroken(rule) && ruleRecordOf(reader, rule);
  if (!record) return null;
  const { before, since } = record;
  return before.sessions + since.sessions > 0 ? { before, since } : null;
}

export function evidenceOf(reader: Reader, cycle: Cycle): Evidence {
  if (!seesSessions(reader.viewer))
    return { trial: null, rule: null, recurrence: null, passes: null };
  return {
    trial: trialOf(reader, cycle),
    rule: recordOf(reader, cycle),
    recurrence: recurrenceOf(reader, cycle),
    passes: runsOf(reader, cycle)?.passes ?? null,
  };
}

/** Why a change that stands looks harmful, and since when. */
export function harmOf(reader: Reader, cycle: Cycle): { grounds: Text; at?: number } | undefined {
  if (!seesSessions(reader.viewer) || isUndone(cycle.approval)) return undefined;
  const trial = trialOf(reader, cycle);
  if (trial?.verdict === 'worse' && !trial.isStale)
    return { grounds: say('bact.harm-trial'), at: cycle.changedAt };
  const fall = runsOf(reader, cycle)?.fall;
  if (!fall) return undefined;
  const { before, since, at } = fall;
  const grounds = say('bact.harm-fall', {
    passed: before.passed,
    runs: before.runs,
    passedSince: since.passed,
    runsSince: since.runs,
  });
  return { grounds, at };
}

export function harmfulChanges(reader: Reader): OpenDecision[] {
  const { brain, viewer } = reader;
  const file = bactFile(brain, viewer);
  return (file ? cyclesIn(brain, file) : []).slice(-MOST_WATCHED).flatMap((cycle) => {
    const { entry, approval } = cycle;
    // Only this copy's own changes can be undone here.
    const harm = approval && harmOf(reader, cycle);
    if (!harm) return [];
    const pattern = proposalWords(brain, entry.proposal ?? '', shownData(reader, entry.pattern));
    return {
      id: `harmful_change:${approval.change.id}`,
      kind: 'harmful_change',
      title: say('bact.harm-notice', { pattern }),
      storedTitle: say('bact.harm-notice-stored'),
      subject: approval.change.id,
      detail: harm.grounds,
      link: '/bact',
      time: harm.at,
      isDismissible: true,
    };
  });
}

/** On each side of a change. Sessions further from it tell of other changes. */
const NEAREST_SESSIONS = 10;

/** For a change to a manifest: the boots just before it, and the first ones while it stood. */
export function bootChangeOf(
  { brain }: Reader,
  { entry, approval, changedAt }: Cycle,
): Bact['entries'][number]['boot'] {
  const manifest = [...sessionsOf(brain).values()].find(
    (each) => editTargetOf(each).path === entry.applied_to,
  );
  if (!manifest || changedAt === undefined) return null;
  const booted = sessionsOfType(brain, manifest.id)
    .filter(({ main }) => main.bootTokens !== undefined)
    .sort((a, b) => a.startedAt - b.startedAt);
  if (booted.length === 0 && !isMeasured(entry.proposal ?? '')) return null;
  const before = booted.filter(({ startedAt }) => startedAt <= changedAt);
  const after = booted
    .slice(before.length)
    .filter(({ startedAt }) => !isUndone(approval, startedAt));
  return {
    session: manifest.id,
    examples: brain.live().examples,
    before: measuredBootOf(before.slice(-NEAREST_SESSIONS)),
    after: measuredBootOf(after.slice(0, NEAREST_SESSIONS)),
  };
}
