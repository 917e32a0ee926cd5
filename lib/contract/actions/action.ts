import { z } from 'zod';

/** The schema of an action, by its type and its other fields. */
export const action = <Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  fields: Fields,
) => z.object({ type: z.literal(type), ...fields });
