import { z } from 'zod';
import { lineReader } from '../lines';

const inputSchema = z.record(z.string(), z.unknown()).catch({});

const count = z.number().catch(0);

const initSchema = z.object({
  type: z.literal('system'),
  subtype: z.literal('init'),
  session_id: z.string().optional(),
  apiKeySource: z.string().optional().catch(undefined),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).catch([]),
});

const backgroundSchema = z.object({
  type: z.literal('system'),
  subtype: z.literal('background_tasks_changed'),
  tasks: z.array(z.object({ task_type: z.string().optional() })),
});

const retrySchema = z.object({
  type: z.literal('system'),
  subtype: z.literal('api_retry'),
  error: z.string().catch('error'),
  retry_delay_ms: z.number(),
});

const blockSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  name: z.string().optional(),
  input: inputSchema,
});

const assistantSchema = z.object({
  type: z.literal('assistant'),
  error: z.string().optional().catch(undefined),
  /** Set in a subagent's replies. */
  parent_tool_use_id: z.string().nullish(),
  message: z.object({ content: z.array(blockSchema) }),
});

/** The echo of a message that was sent in, at the moment when the model gets it. */
const receiptSchema = z.object({ type: z.literal('user'), uuid: z.string() });

const limitSchema = z.object({
  type: z.literal('rate_limit_event'),
  rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().optional() }),
});

// In English: "A tool" stands among the names of Claude Code's tools.
const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string().default('success'),
  is_error: z.boolean().optional(),
  api_error_status: z.number().nullish().catch(undefined),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  permission_denials: z
    .array(z.object({ tool_name: z.string().catch('A tool'), tool_input: inputSchema }))
    .catch([]),
  total_cost_usd: z.number().min(0).optional().catch(undefined),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
    })
    .optional()
    .catch(undefined),
  model_usage_since_last_result: z
    .record(z.string(), z.object({ costUSD: z.number().min(0) }))
    .optional()
    .catch(undefined),
});

const eventSchema = z.discriminatedUnion('type', [
  z.discriminatedUnion('subtype', [initSchema, backgroundSchema, retrySchema]),
  assistantSchema,
  receiptSchema,
  limitSchema,
  resultSchema,
]);

export type Init = z.infer<typeof initSchema>;
export type Assistant = z.infer<typeof assistantSchema>;
export type Result = z.infer<typeof resultSchema>;
export type StreamEvent = z.infer<typeof eventSchema> | { type: 'plain'; line: string };

/** Reads what `claude -p --output-format stream-json` prints. Events that it does not know are skipped. */
export function streamReader(take: (event: StreamEvent) => void): (text: string) => void {
  return lineReader((line, json) => {
    if (json === undefined) return take({ type: 'plain', line });
    const event = eventSchema.safeParse(json).data;
    if (event) take(event);
  });
}
