import { sumOf } from '@/lib/base/lists';
import {
  attemptReportSchema,
  trialSchema,
  type AttemptReport,
  type Side,
  type Trial,
} from '@/lib/contract/trial';
import type { Brain } from '../brain';
import { overlay } from '../overlay';
import { rounded } from '../runs/budget';
import type { AttemptRow } from '../trial-change';
import { judge, meanOf, type Pair } from './statistics';

// All in English: this is SQL.

function trialsWhere(brain: Brain, where: string, ...values: string[]): Trial[] {
  return brain
    .select<{ trial: string }>('trials', `SELECT trial FROM trials WHERE ${where}`, ...values)
    .map(({ trial }) => trialSchema.parse(JSON.parse(trial)));
}

export const latestTrialOf = (brain: Brain, proposal: string): Trial | undefined =>
  trialsWhere(brain, 'proposal = ? ORDER BY started_at DESC, id DESC LIMIT 1', proposal)[0];

/** Oldest first. */
export const openTrialsOf = (brain: Brain) =>
  trialsWhere(brain, 'ended_at IS NULL ORDER BY started_at');

export function attemptsOf(brain: Brain, { id }: Trial): Map<number, AttemptRow> {
  const sql = `SELECT number, state, passed, rules_broken AS rulesBroken, tokens, cost_usd AS costUsd,
    lost_usd AS lostUsd, waits_until AS waitsUntil FROM trial_attempts WHERE trial = ?`;
  return new Map(brain.select<AttemptRow>('trials', sql, id).map((row) => [row.number, row]));
}

export function reportOf(brain: Brain, { id }: Trial, number: number): AttemptReport | undefined {
  const sql = 'SELECT report FROM trial_attempts WHERE trial = ? AND number = ?';
  const [row] = brain.select<{ report: string }>('trials', sql, id, number);
  return row && attemptReportSchema.parse(JSON.parse(row.report));
}

/** Every attempt in its order: each case once before any is repeated, with its two sides together. */
export function slotsOf({ cases, repeats, startedAt }: Trial) {
  return Array.from({ length: cases.length * repeats * 2 }, (_, number) => {
    const pair = Math.floor(number / 2);
    // The side that goes second finds the model's cache warm, so they take turns at that.
    const isAfter =
      (number + pair + Math.floor(pair / cases.length) * (cases.length + 1) + startedAt) % 2 === 1;
    const side: Side = isAfter ? 'after' : 'before';
    return { number, pair, index: pair % cases.length, side };
  });
}

export const hasEnded = (row: AttemptRow | undefined) =>
  row?.state === 'judged' || row?.state === 'void';

export const spentOn = (attempts: Map<number, AttemptRow>) =>
  sumOf([...attempts.values()], ({ costUsd, lostUsd }) => (costUsd ?? 0) + lostUsd);

/** Only a pair in which both sides were judged counts. */
export function resultsOf(trial: Trial, attempts: Map<number, AttemptRow>) {
  const isJudged = (number: number) => attempts.get(number)?.state === 'judged';
  const counted = slotsOf(trial).flatMap((slot) => {
    const row = attempts.get(slot.number);
    return row && isJudged(slot.pair * 2) && isJudged(slot.pair * 2 + 1) ? { ...slot, ...row } : [];
  });
  const pairsOf = (measure: 'passed' | 'rulesBroken' | 'tokens' | 'costUsd'): Pair[] =>
    trial.cases.flatMap((_, index) => {
      const meanAt = (side: Side) =>
        meanOf(
          counted.flatMap((each) =>
            each.index === index && each.side === side ? (each[measure] ?? []) : [],
          ),
        );
      const [before, after] = [meanAt('before'), meanAt('after')];
      return Number.isNaN(before + after) ? [] : { before, after };
    });
  const totalsOf = (side: Side) => {
    const own = counted.filter((each) => each.side === side);
    const sum = (measure: 'passed' | 'costUsd') => sumOf(own, (each) => each[measure] ?? 0);
    return { passed: sum('passed'), attempts: own.length, costUsd: rounded(sum('costUsd')) };
  };
  const pairs = {
    success: pairsOf('passed'),
    rules: pairsOf('rulesBroken'),
    cost: pairsOf('costUsd'),
  };
  const isJudgedWhole = trial.end && trial.end.cause !== 'cancelled';
  return {
    pairs: { ...pairs, tokens: pairsOf('tokens') },
    before: totalsOf('before'),
    after: totalsOf('after'),
    judgement: isJudgedWhole ? judge(pairs) : undefined,
  };
}

/** The brain on one side of a trial. */
export const brainAt = (brain: Brain, files: Trial['files'], side: Side) =>
  overlay(
    brain,
    files.map((file) => ({ path: file.path, text: file[side] })),
  );
