import { z } from 'zod';
import type { Progress } from '../worker';
import { targetOf } from './tool-call';

/** A line holds a whole tool result. One longer than this is no event that Cosmos needs. */
const LONGEST_LINE = 16 * 1024 * 1024;
const LONGEST_PLAIN = 1024 * 1024;
/** The tool through which the model gives its answer. */
export const ANSWER_TOOL = 'StructuredOutput';

const inputSchema = z.record(z.string(), z.unknown()).catch({});

const initSchema = z.object({
  type: z.literal('system'),
  subtype: z.literal('init'),
  session_id: z.string().optional(),
  mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })).catch([]),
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
  message: z.object({ content: z.array(blockSchema) }),
});

// In English: "A tool" stands among the names of Claude Code's tools.
const resultSchema = z.object({
  type: z.literal('result'),
  subtype: z.string().optional(),
  is_error: z.boolean().optional(),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  permission_denials: z
    .array(z.object({ tool_name: z.string().catch('A tool'), tool_input: inputSchema }))
    .catch([]),
  total_cost_usd: z.number().min(0).optional().catch(undefined),
  model_usage_since_last_result: z
    .record(z.string(), z.object({ costUSD: z.number().min(0) }))
    .optional()
    .catch(undefined),
});

const eventSchema = z.discriminatedUnion('type', [initSchema, assistantSchema, resultSchema]);

export type Init = z.infer<typeof initSchema>;

/** Reads what `claude -p --output-format stream-json` prints. Events that it does not know are skipped. */
export class Stream {
  init?: Init;
  result?: z.infer<typeof resultSchema>;
  /** The kind of the API's error, if the last reply was one. */
  apiError?: string;
  costUsd?: number;
  readonly denied: string[] = [];
  /** The lines that are no events. */
  plain = '';
  private line = '';
  private isTooLong = false;

  constructor(
    private readonly show: (progress: Progress) => void,
    private readonly onInit?: (init: Init) => void,
  ) {}

  write(text: string) {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) this.endLine();
      this.isTooLong ||= this.line.length + piece.length > LONGEST_LINE;
      this.line = this.isTooLong ? '' : this.line + piece;
    }
  }

  endLine() {
    const { line } = this;
    this.line = '';
    this.isTooLong = false;
    let data: unknown;
    try {
      data = JSON.parse(line);
    } catch {
      // A warning, or the plain answer of a program that only goes by the name.
    }
    if (typeof Object(data).type === 'string') return this.take(eventSchema.safeParse(data).data);
    this.plain = `${this.plain}${line}\n`.slice(-LONGEST_PLAIN);
    if (line) this.show({ text: `${line}\n` });
  }

  private take(event: z.infer<typeof eventSchema> | undefined) {
    if (event?.type === 'system') {
      this.init = event;
      this.show({ session: event.session_id });
      this.onInit?.(event);
    } else if (event?.type === 'assistant') {
      this.apiError = event.error;
      for (const { type, text, name, input } of event.message.content) {
        if (type === 'text' && text) this.show({ text: `${text}\n` });
        if (type === 'tool_use' && name && name !== ANSWER_TOOL)
          this.show({ tool: { name, target: targetOf(input) } });
      }
    } else if (event) this.takeResult(event);
  }

  /** Work in the background can bring a second result after the first. */
  private takeResult(result: z.infer<typeof resultSchema>) {
    const structured = result.structured_output ?? this.result?.structured_output;
    this.result = { ...result, structured_output: structured };
    for (const { tool_name: tool, tool_input: input } of result.permission_denials)
      this.denied.push(`${tool} ${targetOf(input)}`);
    // Where this field exists, the total of a resumed conversation includes its earlier attempts.
    const since = result.model_usage_since_last_result;
    this.costUsd = since
      ? Object.values(since).reduce((sum, { costUSD }) => sum + costUSD, this.costUsd ?? 0)
      : (result.total_cost_usd ?? this.costUsd);
    this.show({ costUsd: this.costUsd });
  }
}
