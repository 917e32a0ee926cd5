import type { z } from 'zod';
import { Refusal } from './errors';

/** Parses at a boundary, refusing with the fields that are wrong. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.infer<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new Refusal('invalid', `${causes.join('; ')}. Correct it and try again.`);
}
