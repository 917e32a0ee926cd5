import { z } from 'zod';
import type { Translatable } from './message';

/** ISO 8601, in UTC. */
export const timeSchema = z.string();

/** Words for a person, in the language that the client asked for. See `Translatable` for the engine's side. */
export const textSchema: z.ZodType<string & { readonly translatable?: never }> = z.string();

export const diagnosticSchema = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  /** The cause, then the remedy. */
  message: textSchema,
  path: z.string().optional(),
  line: z.number().optional(),
});

export type Diagnostic = Translatable<ShownDiagnostic>;

export type ShownDiagnostic = z.infer<typeof diagnosticSchema>;

/** A list that grows without bound takes `?offset=&limit=` and comes newest first. */
export const pageSchema = z.object({ offset: z.number(), limit: z.number(), total: z.number() });

/** Where `exact` is false, there are at least `total` items, and some are on later pages. */
export const uncountedPageSchema = pageSchema.extend({ exact: z.boolean() });

export type Page = z.infer<typeof pageSchema>;

export const sizeSchema = z.object({ bytes: z.number(), lines: z.number(), tokens: z.number() });

export type Size = z.infer<typeof sizeSchema>;

/** Null when it is open to the viewer; otherwise the tier that it needs, in a sentence. */
export const tierLimitSchema = textSchema.nullable();

/** A field that others write. If it has another shape it is dropped, and the rest still counts. */
export const lenient = <Schema extends z.ZodType>(schema: Schema) =>
  schema.optional().catch(undefined);
