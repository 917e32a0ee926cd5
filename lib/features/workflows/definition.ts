import { z } from 'zod';

const stepSchema = z.object({
  id: z.string(),
  title: z.string(),
  type: z.string().optional(),
  scope: z.array(z.string()),
  zone: z.string().optional(),
  agents: z.array(z.string()),
  gate: z.enum(['0-failures', 'human', 'never']).optional(),
  timeoutSeconds: z.number().optional(),
  retries: z.number().optional(),
  model: z.string().optional(),
  turns: z.number().optional(),
  budgetUsd: z.number().optional(),
  external: z.boolean().optional(),
  review: z.boolean().optional(),
  onVerdict: z.record(z.string(), z.string()).optional(),
  details: z.record(z.string(), z.unknown()).optional(),
});

const outcomeSchema = z.enum(['next', 'escalate', 'stop']);

const fanOutSchema = z.object({
  items: z.array(z.string()),
  /** With `{{item}}` still in it. */
  step: stepSchema,
  onReturn: z.object({ success: outcomeSchema, fail: outcomeSchema, error: outcomeSchema }),
  /** Whether the other items wait while one is escalated. */
  wait: z.boolean(),
  waitSeconds: z.number().optional(),
  notify: z.array(z.string()),
});

/** A workflow as a run keeps it, so that editing the file never changes a run under way. */
export const definitionSchema = z.object({
  id: z.string(),
  concurrency: z.number(),
  chain: z.array(stepSchema).optional(),
  fanOut: fanOutSchema.optional(),
  onComplete: z.string().optional(),
  budgetUsd: z.number().optional(),
});

export type Step = z.infer<typeof stepSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type FanOut = z.infer<typeof fanOutSchema>;
export type Definition = z.infer<typeof definitionSchema>;

export function substitute(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{\{\s*(\w+)\s*\}\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

export function stepsOf({ chain, fanOut }: Definition): Step[] {
  if (!fanOut) return chain ?? [];
  const { step, items } = fanOut;
  return items.map((item) => {
    const fill = (text: string) => substitute(text, { item, total: items.length });
    const fillDeep = (_key: string, value: unknown) =>
      typeof value === 'string' ? fill(value) : value;
    return {
      ...step,
      id: item,
      title: fill(step.title),
      scope: step.scope.map(fill),
      agents: step.agents.map(fill),
      details:
        step.details && (JSON.parse(JSON.stringify(step.details), fillDeep) as Step['details']),
    };
  });
}
