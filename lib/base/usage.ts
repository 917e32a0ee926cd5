import type { Usage } from '@/lib/contract/usage';

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** With a `sign` of -1, the difference. */
export function addUsage(a: Usage, b: Usage, sign = 1): Usage {
  return {
    input: a.input + sign * b.input,
    output: a.output + sign * b.output,
    cacheRead: a.cacheRead + sign * b.cacheRead,
    cacheWrite: a.cacheWrite + sign * b.cacheWrite,
  };
}

export function sumUsage(usages: readonly Usage[]): Usage {
  return usages.reduce((sum, usage) => addUsage(sum, usage), NO_USAGE);
}

/** The size of one request: all that the model was given, whether or not it came from the cache. */
export function contextOf({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}
