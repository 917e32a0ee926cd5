import type { z } from 'zod';
import { Refusal } from './errors';
import { limits } from './limits';
import { mendInput } from './loose-input';
import { joined, say } from './message';
import { invalid } from './refusals';
import { wordIssue, wordTypedIssue } from './schema-errors';
import { isSettingsWrite, settingLabel } from './setting-names';

/** JSON of any depth can be parsed, but what copies or stores it later would run out of stack. */
export function checkNesting(value: unknown, depth = 1): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > limits.jsonDepth) {
    const message = say('contract.request-too-deep', { jsonDepth: limits.jsonDepth });
    throw new Refusal('too_large', message);
  }
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

/** Parses the arguments of a tool, which a model wrote. */
export function parseArguments<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.infer<Schema> {
  checkNesting(input);
  return parseInput(schema, mendInput(schema, input));
}

/** Parses at a boundary, refusing with the fields that are wrong. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  isFromSettings = isSettingsWrite(input),
): z.infer<Schema> {
  checkNesting(input);
  const parsed = schema.safeParse(input, { error: isFromSettings ? wordTypedIssue : wordIssue });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.slice(0, 3).map(({ path, message }) => {
    const field = (isFromSettings && settingLabel(path)) || path.join('.');
    return field ? say('schema.field', { field, message }) : message;
  });
  throw invalid('schema.refused', { causes: joined(causes, '; ') });
}
