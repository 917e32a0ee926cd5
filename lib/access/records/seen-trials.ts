import { maskText } from '@/lib/base/secrets/mask';
import { iso } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { Proposal } from '@/lib/brain/proposals/proposal';
import { proposalById } from '@/lib/brain/proposals/proposal-kind';
import { editsOfProposal } from '@/lib/brain/proposals/proposed-edits';
import { rounded } from '@/lib/brain/runs/budget';
import { runById } from '@/lib/brain/runs/runs';
import { whyWaits } from '@/lib/brain/trials/next-attempt';
import { LEAST_CASES, measureOfAmounts, measureOfShares } from '@/lib/brain/trials/statistics';
import {
  attemptsOf,
  hasEnded,
  latestTrialOf,
  reportOf,
  resultsOf,
  slotsOf,
  spentOn,
} from '@/lib/brain/trials/trials';
import { say, type Translatable } from '@/lib/contract/message';
import { unlessRefused } from '@/lib/contract/refusals';
import type { Trial } from '@/lib/contract/trial';
import type { TrialSummary, TrialView } from '@/lib/contract/views/trials';
import { shownData } from '../redaction';
import { hiddenTextOf } from '../seen-outputs';
import { withoutQuotations } from '../seen-sessions';
import { seesSessions, type Reader, type Viewer, type Viewpoint } from '../viewer';
import { wholeOf } from '../whole';
import { runName } from './run-name';
import { proposalWords, seesProposal, visibleProposal } from './seen-proposals';

/** Null where a file does not exist. Credentials are masked, since these texts are stored. */
export function filesOfProposal(brain: Brain, proposal: Proposal): Trial['files'] {
  const masked = (text: string | null | undefined) =>
    typeof text === 'string' ? maskText(text) : null;
  return editsOfProposal(brain, proposal).map(({ path, text }) => ({
    path,
    before: masked(brain.file(path)?.text),
    after: masked(text),
  }));
}

function isStale(brain: Brain, viewer: Viewer, trial: Trial): boolean {
  const proposal =
    !trial.example && unlessRefused(() => visibleProposal(brain, viewer, trial.proposal));
  if (!proposal) return false;
  if (proposal.decision) return proposal.decision.applied === 'modified';
  return JSON.stringify(filesOfProposal(brain, proposal)) !== JSON.stringify(trial.files);
}

function summaryOf(brain: Brain, viewer: Viewer, trial: Trial): TrialSummary {
  const { before, after, judgement } = resultsOf(trial, attemptsOf(brain, trial));
  const ended = trial.end?.cause === 'cancelled' ? 'cancelled' : 'ended';
  return {
    state: trial.end ? ended : whyWaits(brain, trial) ? 'waiting' : 'running',
    verdict: judgement?.verdict,
    before,
    after,
    isStale: isStale(brain, viewer, trial),
    example: trial.example ?? false,
  };
}

/** The latest trial of a proposal, for the person who serves the brain. */
const trialFor = ({ brain, viewer }: Viewpoint, proposal: string) =>
  seesSessions(viewer) ? latestTrialOf(wholeOf(brain), proposal) : undefined;

export function seenTrialSummary(
  { brain, viewer }: Viewpoint,
  proposal: string,
): TrialSummary | undefined {
  const trial = trialFor({ brain, viewer }, proposal);
  return trial && summaryOf(wholeOf(brain), viewer, trial);
}

export function caseTitle(viewpoint: Viewpoint, id: string): string {
  const run = runById(wholeOf(viewpoint.brain), id);
  return run ? runName(viewpoint, run) : id;
}

export function seenTrial(reader: Reader, proposal: string): Translatable<TrialView['trial']> {
  const brain = wholeOf(reader.brain);
  const trial = trialFor(reader, proposal);
  if (!trial) return null;
  const attempts = attemptsOf(brain, trial);
  const { pairs, judgement } = resultsOf(trial, attempts);
  const shown = slotsOf(trial).map(({ number, index, side }) => {
    const row = attempts.get(number);
    const { rulesBroken = null, tokens = null, costUsd = null } = row ?? {};
    const open = row && row.state !== 'due' && !trial.end ? 'working' : 'due';
    const ended = row?.state === 'void' ? 'void' : row?.passed ? 'passed' : 'failed';
    const state = hasEnded(row) ? ended : open;
    return { index, attempt: { number, side, state, rulesBroken, tokens, costUsd } as const };
  });
  const cases = pairs.success.length;
  const { by, rose, fell } = judgement ?? {};
  return {
    ...summaryOf(brain, reader.viewer, trial),
    startedAt: iso(trial.startedAt),
    reason: !trial.end
      ? (whyWaits(brain, trial) ?? null)
      : trial.end.cause === 'budget'
        ? say('trials.budget-spent')
        : null,
    grounds: !judgement
      ? null
      : cases < LEAST_CASES
        ? say('trials.too-few', { cases, least: LEAST_CASES })
        : say('trials.grounds', { by, rose, fell, cases }),
    budgetUsd: trial.budgetUsd,
    spentUsd: rounded(spentOn(attempts)),
    cases: trial.cases.map(({ run }, at) => ({
      run,
      title: caseTitle(reader, run),
      attempts: shown.flatMap(({ index, attempt }) => (index === at ? attempt : [])),
    })),
    measures: {
      success: measureOfShares(pairs.success),
      rulesBroken: measureOfAmounts(pairs.rules),
      tokens: measureOfAmounts(pairs.tokens),
      costUsd: measureOfAmounts(pairs.cost),
    },
  };
}

/** A worker may have quoted the kernel, in its words or in its work. */
export function seenAttempt(
  reader: Reader,
  proposal: string,
  number: number,
): TrialView['attempt'] {
  const brain = wholeOf(reader.brain);
  const trial = trialFor(reader, proposal);
  const report = trial && reportOf(brain, trial, number);
  if (!report) return null;
  const { parts, changes, check, note } = report;
  const hidden = [hiddenTextOf({ brain, viewer: reader.viewer })];
  const folded = (text: string) =>
    text.replace(/(?<=^[ +-]?)[^ +-].*/gm, (line) => withoutQuotations(line, hidden));
  return {
    ...shownData(reader, {
      check,
      note,
      parts: parts.map((part) => ({ ...part, text: folded(part.text) })),
    }),
    changes: changes && {
      ...changes,
      files: changes.files.map((file) => ({ ...file, patch: folded(file.patch) })),
    },
  };
}

/** The latest trial of each proposal, if it has ended and is no example. Newest first, for the host alone. */
export function endedTrials(reader: Reader, most: number) {
  if (!seesSessions(reader.viewer)) return [];
  const brain = wholeOf(reader.brain);
  const sql = `SELECT id, proposal, ended_at AS endedAt, max(started_at) FROM trials
    WHERE json_extract(trial, '$.example') IS NOT 1 GROUP BY proposal
    HAVING endedAt IS NOT NULL ORDER BY endedAt DESC LIMIT ?`;
  const rows = brain.select<{ id: string; proposal: string; endedAt: number }>('trials', sql, most);
  return rows.flatMap(({ id, proposal, endedAt }) => {
    const found = proposalById(brain, proposal);
    if (!found || !seesProposal(brain, reader.viewer, found)) return [];
    const title = proposalWords(brain, proposal, shownData(reader, found.pattern));
    return { id, proposal, endedAt, title };
  });
}
