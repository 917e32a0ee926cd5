import { median, type Row } from '../measure';

function inWords(ratio: number): string {
  const times = Math.max(ratio, 1 / ratio).toFixed(1);
  return times === '1.0' ? 'As fast' : `${times}× ${ratio > 1 ? 'faster' : 'slower'}`;
}

/** The median of paired ratios: `ours[n]` and `theirs[n]` were timed one after the other. */
export function speedUp(measure: string, ours: number[], theirs: number[], target?: number): Row {
  const ratio = median(ours.map((time, round) => (theirs[round] ?? NaN) / time));
  return {
    measure,
    result: `${inWords(ratio)}: ${median(ours).toFixed(1)} ms against ${median(theirs).toFixed(0)} ms`,
    target: target ? `at least ${target}×` : '',
    met: target ? ratio >= target : undefined,
  };
}
