// All in English: a model or a program reads it.
import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { ReadTool } from '@/lib/access/tool';
import type { Viewer } from '@/lib/access/viewer';
import { mayUse } from '@/lib/api/actions';
import { readTools } from '@/lib/api/features';
import { errorCodes } from '@/lib/contract/errors';
import { actionSchema, writeRequestSchema, writeSuccessSchema } from '@/lib/contract/write';
import { LONGEST_ANSWER, partShape } from './answer-parts';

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

/** Some model providers refuse a whole tool list over a `\p{…}` pattern, and some clients over `$schema`. */
function jsonSchema(schema: z.ZodObject, io: 'input' | 'output'): Tool['inputSchema'] {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema: each }) {
      if (each.pattern?.includes('\\p{')) delete each.pattern;
      if (each.maximum === Number.MAX_SAFE_INTEGER) delete each.maximum;
      if (each.minimum === Number.MIN_SAFE_INTEGER) delete each.minimum;
    },
  });
  return rest as Tool['inputSchema'];
}

/** Clients check failures against the output schema too, so it has to admit both. */
function describeTool(name: string, tool: Omit<ReadTool, 'run'>, readOnlyHint: boolean): Tool {
  return {
    name,
    description: tool.description,
    inputSchema: jsonSchema(readOnlyHint ? tool.input.extend(partShape) : tool.input, 'input'),
    outputSchema: jsonSchema(tool.output.partial().extend(outcome).loose(), 'output'),
    annotations: { readOnlyHint, openWorldHint: false },
    _meta: {
      // Without this, Claude Code gives its model a file name in place of an answer over 50,000 characters.
      'anthropic/maxResultSizeChars': LONGEST_ANSWER,
      ...(name === 'brain_boot' && { 'anthropic/alwaysLoad': true }),
    },
  };
}

/** A model pays for every action that is listed, so each caller is told only of those it may use. */
export function toolList(viewer: Viewer): Tool[] {
  const usable = actionSchema.options.filter(({ shape }) => mayUse(viewer, shape.type.value));
  const action = z.union(usable).optional().describe('Instead of path and content.');
  return [
    ...[...readTools].map(([name, tool]) => describeTool(name, tool, true)),
    describeTool('brain_write', { ...writeTool, input: writeTool.input.extend({ action }) }, false),
  ];
}
