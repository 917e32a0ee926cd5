/** One line of the report. */
export interface Row {
  measure: string;
  result: string;
  target: string;
  /** Absent for a figure that is only reported. */
  met?: boolean;
}

export type Suite = () => Promise<Row[]>;

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function spread(milliseconds: number[]): string {
  return `p50 ${median(milliseconds).toFixed(1)} ms, p95 ${percentile(milliseconds, 0.95).toFixed(1)} ms`;
}

/** A row for a ratio that must not pass `most`. */
export function ratioRow(measure: string, ratio: number, most: number, detail: string): Row {
  return {
    measure,
    result: `${ratio.toFixed(2)}× (${detail})`,
    target: `at most ${most}×`,
    met: ratio <= most,
  };
}

/** Samples each subject in turn, so that a busy moment of the machine falls on all of them. */
export async function alternate<Subject>(
  subjects: Subject[],
  rounds: number,
  sample: (subject: Subject, round: number) => Promise<number>,
): Promise<number[][]> {
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries())
      samples[index]?.push(await sample(subject, round));
  }
  return samples;
}
