import type { Planner } from '@/lib/access/feature';
import { MINUTE, SECOND } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import { NO_CHANGE } from '@/lib/brain/plan';
import { breaks, canBeBroken } from '@/lib/brain/rules/breaks';
import { appliesTo, brainRulesOf } from '@/lib/brain/rules/rules';
import { rounded } from '@/lib/brain/runs/budget';
import { runById } from '@/lib/brain/runs/runs';
import type { AttemptRow } from '@/lib/brain/trial-change';
import {
  attemptsOf,
  brainAt,
  hasEnded,
  openTrialsOf,
  slotsOf,
  spentOn,
} from '@/lib/brain/trials/trials';
import { say } from '@/lib/contract/message';
import { sideSchema, type AttemptReport, type Trial, type TrialCase } from '@/lib/contract/trial';

/** For a limit that names no time. */
const PAUSE = MINUTE;

/** Both sides are held to the same rules: those that stand on either. */
function rulesBrokenBy(
  brain: Brain,
  trial: Trial,
  { run: id, project }: TrialCase,
  report: AttemptReport,
) {
  const agents = runById(brain, id)?.steps[0]?.step.agents ?? [];
  const rules = sideSchema.options
    .flatMap((side) => brainRulesOf(brainAt(brain, trial.files, side)))
    .filter((rule) => canBeBroken(rule) && appliesTo(rule, { project, agents }));
  const done = {
    commands: report.commands,
    paths: report.changes?.files.map(({ path }) => path) ?? [],
  };
  const broken = new Set(rules.filter((rule) => breaks(rule, done)).map((rule) => rule.id));
  return rules.length > 0 ? broken.size : null;
}

/** It stops for money before an attempt that it could not pay for, and never because of a result. */
function causeToEnd(
  trial: Trial,
  attempts: Map<number, AttemptRow>,
): 'done' | 'budget' | undefined {
  const next = slotsOf(trial).find(({ number }) => !hasEnded(attempts.get(number)));
  if (!next) return 'done';
  const costs = [...attempts.values()].flatMap((row) => (hasEnded(row) ? (row.costUsd ?? []) : []));
  const needed = Math.max(0, ...costs) * (next.number % 2 === 0 ? 2 : 1);
  const left = rounded(trial.budgetUsd - spentOn(attempts));
  return left <= 0 || left < rounded(needed) ? 'budget' : undefined;
}

export const planAttemptReport: Planner<'trial.report'> = ({ brain }, action) => {
  const { number, report, begins, wait } = action;
  const trial = openTrialsOf(brain).find(({ id }) => id === action.trial);
  const found = trial?.cases[slotsOf(trial)[number]?.index ?? -1];
  const attempts = trial && attemptsOf(brain, trial);
  const last = attempts?.get(number);
  if (!trial || !found || !attempts || hasEnded(last)) return NO_CHANGE;
  const isJudged = report.state === 'judged';
  const row: AttemptRow = {
    number,
    state: wait ? 'due' : report.state,
    passed: isJudged ? Number(!!report.check?.passed) : null,
    rulesBroken: isJudged ? rulesBrokenBy(brain, trial, found, report) : null,
    tokens: report.tokens,
    costUsd: report.costUsd,
    lostUsd: (last?.lostUsd ?? 0) + ((begins && last?.costUsd) || 0),
    waitsUntil: wait
      ? Math.max(wait.until ?? 0, brain.now() + (wait.until ? SECOND : PAUSE))
      : null,
  };
  const cause = (wait || hasEnded(row)) && causeToEnd(trial, attempts.set(number, row));
  const end = cause ? { at: brain.now(), cause } : undefined;
  const attempt = { ...row, report };
  return {
    summary: say('trials.attempt-noted'),
    host: { trial: { trial: { ...trial, end }, attempt } },
  };
};
