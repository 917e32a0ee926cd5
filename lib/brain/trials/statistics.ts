import { sumOf } from '@/lib/base/lists';
import type { Verdict } from '@/lib/contract/trial';
import type { Estimate, Measure } from '@/lib/contract/views/trials';

/** One case: each side's mean over its repeats. Cases are the unit, since repeats of one are alike. */
export type Pair = { before: number; after: number };

/**
 * A change with no effect may get a verdict 5 times in 100, shared among three tests. Success has
 * enough of that for six cases to decide, if they all go one way.
 */
const RISK = { success: 0.032, rules: 0.009, cost: 0.009 };
export const LEAST_CASES = 6;
/** Costs that differ by less are the same. */
const COST_TIE = 0.01;
const Z = 1.96;

export const meanOf = (values: number[]) => sumOf(values, (each) => each) / values.length;

/** The chance that a fair coin, thrown `wins + losses` times, wins at least this often. */
function chanceOf(wins: number, losses: number): number {
  const throws = wins + losses;
  let [chance, term] = [0, 0.5 ** throws];
  for (let lost = 0; lost <= losses; term *= (throws - lost) / ++lost) chance += term;
  return chance;
}

function signsOf(pairs: Pair[], tie = 0) {
  const rose = pairs.filter(({ before, after }) => after > before * (1 + tie)).length;
  const fell = pairs.filter(({ before, after }) => after < before * (1 - tie)).length;
  return { rose, fell };
}

export interface Judgement {
  verdict: Verdict;
  /** The measure that decided, and in how many cases it rose and fell. */
  by: 'success' | 'rules' | 'cost';
  rose: number;
  fell: number;
}

/** Sign tests, on cases that were fixed before any was tried. */
export function judge(pairs: Record<Judgement['by'], Pair[]>): Judgement {
  const success = { by: 'success', ...signsOf(pairs.success) } as const;
  const rules = { by: 'rules', ...signsOf(pairs.rules) } as const;
  const cost = { by: 'cost', ...signsOf(pairs.cost, COST_TIE) } as const;
  if (2 * chanceOf(success.rose, success.fell) <= RISK.success)
    return { verdict: 'better', ...success };
  if (2 * chanceOf(success.fell, success.rose) <= RISK.success)
    return { verdict: 'worse', ...success };
  if (2 * chanceOf(rules.rose, rules.fell) <= RISK.rules) return { verdict: 'worse', ...rules };
  // Keeping a rule or saving money is no gain if fewer cases pass.
  if (success.fell <= success.rose) {
    if (2 * chanceOf(rules.fell, rules.rose) <= RISK.rules) return { verdict: 'better', ...rules };
    if (chanceOf(cost.fell, cost.rose) <= RISK.cost) return { verdict: 'cheaper', ...cost };
  }
  return { verdict: 'unclear', ...success };
}

/** Student's interval. The series is within 2% of his 97.5% point for any number of values. */
function studentOf(values: number[], least = -Infinity): Estimate {
  const [mean, degrees] = [meanOf(values), values.length - 1];
  const t = [3, 2.56, 2.82, 2.37, Z].reduce((sum, factor) => sum / degrees + factor, 0);
  const margin = t * Math.sqrt(meanOf(values.map((each) => (each - mean) ** 2)) / degrees);
  return { mean, low: Math.max(least, mean - margin), high: mean + margin };
}

/** Wilson's interval, which has a width even if every case passed. */
function wilsonOf(shares: number[]): Estimate {
  const [mean, count] = [meanOf(shares), shares.length];
  const centre = mean + Z ** 2 / (2 * count);
  const margin = Z * Math.sqrt((mean * (1 - mean)) / count + Z ** 2 / (4 * count ** 2));
  const scale = 1 + Z ** 2 / count;
  return {
    mean,
    low: Math.max(0, (centre - margin) / scale),
    high: Math.min(1, (centre + margin) / scale),
  };
}

const sideOf = (pairs: Pair[], side: keyof Pair) => pairs.map((pair) => pair[side]);

/** The difference has Newcombe's interval. */
export function measureOfShares(pairs: Pair[]): Measure | null {
  if (pairs.length === 0) return null;
  const [before, after] = [wilsonOf(sideOf(pairs, 'before')), wilsonOf(sideOf(pairs, 'after'))];
  const mean = after.mean - before.mean;
  const low = mean - Math.hypot(after.mean - after.low, before.high - before.mean);
  const high = mean + Math.hypot(after.high - after.mean, before.mean - before.low);
  return { before, after, difference: { mean, low, high } };
}

/** One case has no spread, and so no interval. */
export function measureOfAmounts(pairs: Pair[]): Measure | null {
  if (pairs.length < 2) return null;
  return {
    before: studentOf(sideOf(pairs, 'before'), 0),
    after: studentOf(sideOf(pairs, 'after'), 0),
    difference: studentOf(pairs.map(({ before, after }) => after - before)),
  };
}
