import type { z } from 'zod';

/** Mending one value can reveal the next, as with an action sent as a string that holds a null. */
const ROUNDS = 3;

function asJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Mends what models commonly send in place of the right type, and only where the schema refuses it:
 * `null` for a field that is not set, and a number, a boolean, a list or an object written as a string.
 */
export function mendInput(schema: z.ZodType, input: unknown): unknown {
  let mended = input;
  for (let round = 0; round < ROUNDS; round++) {
    const issues = schema.safeParse(mended).error?.issues;
    if (!issues) break;
    if (round === 0) mended = structuredClone(input);
    for (const { path, code } of issues) {
      const key = path.at(-1);
      const parent: Record<PropertyKey, unknown> = Object(
        path.slice(0, -1).reduce((value, step) => Object(value)[step], mended),
      );
      if (key === undefined) continue;
      const value = parent[key];
      if (value === null && !Array.isArray(parent)) delete parent[key];
      else if (typeof value === 'string' && code === 'invalid_type') parent[key] = asJson(value);
    }
  }
  return mended;
}
