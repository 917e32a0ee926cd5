import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import type { ReadTool } from '@/lib/access/tool';
import { viewerOf } from '@/lib/access/viewer';
import { readTools } from '@/lib/api/tools';
import { maskedJson, maskText } from '@/lib/base/secrets/mask';
import { errorCodes } from '@/lib/contract/errors';
import { parseInput } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import { writeRequestSchema, writeSuccessSchema } from '@/lib/contract/write';
import { toRefusal } from '../faults';
import type { ServedBrain } from '../index/live-brain';
import { withTokens } from '../index/tokens';
import type { Writer } from '../write/writer';

const writeTool = {
  description:
    'The only tool that changes anything. Give path and content to write a whole file, with the revision that you read from brain://files/{path} so that you overwrite nobody. Or give an action. A write is applied whole or not at all, and is recorded in the history.',
  input: writeRequestSchema,
  output: writeSuccessSchema,
};

const outcome = {
  ok: z.boolean(),
  code: z.enum(errorCodes).optional().describe('On failure.'),
  message: z.string().optional().describe('On failure: the cause and the remedy.'),
};

function jsonSchema(schema: z.ZodObject, io: 'input' | 'output'): Tool['inputSchema'] {
  return z.toJSONSchema(schema, { io, target: 'draft-7' }) as Tool['inputSchema'];
}

/** Clients check failures against the output schema too, so it has to admit both. */
function describeTool(name: string, tool: Omit<ReadTool, 'run'>, readOnlyHint: boolean): Tool {
  return {
    name,
    description: tool.description,
    inputSchema: jsonSchema(tool.input, 'input'),
    outputSchema: jsonSchema(tool.output.partial().extend(outcome).loose(), 'output'),
    annotations: { readOnlyHint, openWorldHint: false },
  };
}

function answer(data: { ok: boolean }, text?: string): CallToolResult {
  const json = maskedJson(data);
  return {
    isError: !data.ok,
    content: [{ type: 'text', text: text === undefined ? json : maskText(text) }],
    structuredContent: JSON.parse(json) as Record<string, unknown>,
  };
}

export function serveTools(
  server: Server,
  brain: ServedBrain,
  writer: Pick<Writer, 'write'>,
  principal: Principal,
  /** Throws for a reading tool that this brain cannot feed. */
  requireTool?: (name: string) => void,
): void {
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [
      ...[...readTools].map(([name, tool]) => describeTool(name, tool, true)),
      describeTool('brain_write', writeTool, false),
    ],
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    try {
      if (params.name === 'brain_write') {
        return answer(
          await writer.write(principal, parseInput(writeRequestSchema, params.arguments ?? {})),
        );
      }
      brain.clock.catchUp();
      const tool = readTools.get(params.name);
      if (!tool) throw notFound('tool');
      requireTool?.(params.name);
      const input = parseInput(tool.input, params.arguments ?? {});
      const { text, data } = await withTokens(() =>
        tool.run(seenBy({ brain, viewer: viewerOf(brain, principal) }), input),
      );
      return answer({ ok: true, ...data }, text);
    } catch (error) {
      return answer(toRefusal(error).toFailure());
    }
  });
}
