// All in English: a model or a program reads it.
import { z } from 'zod';
import { plural } from '@/lib/base/text/lines';
import { Refusal } from '@/lib/contract/errors';

/** The most that Claude Code passes on to its model, in characters. */
export const LONGEST_ANSWER = 500_000;
/** Escaping in JSON can double a text's length. */
const PART_LENGTH = LONGEST_ANSWER / 2 - 1000;

export const partShape = {
  part: z.number().int().min(1).optional().describe('Only when an answer says that it has parts.'),
};

/** One part of an answer that is too long to give at once. */
export function partOf(text: string, part: number) {
  const parts = Math.max(1, Math.ceil(text.length / PART_LENGTH));
  if (part > parts) throw new Refusal('invalid', `This answer has ${plural(parts, 'part')}.`);
  const cutAt = (index: number) =>
    index * PART_LENGTH - Number(/[\udc00-\udfff]/.test(text.charAt(index * PART_LENGTH)));
  const next =
    part < parts ? `Call the tool again with part: ${part + 1} for the rest.` : undefined;
  return { part, parts, next, text: text.slice(cutAt(part - 1), cutAt(part)) };
}
