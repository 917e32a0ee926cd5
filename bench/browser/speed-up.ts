import { median, type Row } from '../measure';

/** The median of paired ratios: `ours[n]` and `theirs[n]` were timed one after the other. */
export function speedUp(measure: string, ours: number[], theirs: number[], target?: number): Row {
  const ratio = median(ours.map((time, round) => (theirs[round] ?? NaN) / time));
  return {
    measure,
    result: `${ratio.toFixed(1)}× faster: ${median(ours).toFixed(1)} ms against ${median(theirs).toFixed(0)} ms`,
    target: target ? `at least ${target}×` : '',
    met: target ? ratio >= target : undefined,
  };
}
