import { z } from 'zod';
import { diagnosticSchema } from '../common';
import { chainFormSchema, ruleFormSchema } from '../oversight';

const fileSchema = z.object({ path: z.string(), revision: z.string(), editable: z.boolean() });

/** The approval rules and escalation chains, in the order of their files. */
export const oversightSchema = z.object({
  policy: fileSchema.extend({ rules: z.array(ruleFormSchema) }),
  escalation: fileSchema.extend({ chains: z.array(chainFormSchema) }),
  diagnostics: z.array(diagnosticSchema),
});
