import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { notFound } from '@/lib/access/policy';
import { seenBy } from '@/lib/access/seen-brain';
import { viewerOf } from '@/lib/access/viewer';
import { readTools } from '@/lib/api/features';
import { maskedJson, maskText } from '@/lib/base/secrets/mask';
import { LANGUAGE_PARAM } from '@/lib/contract/language';
import { ENGLISH, type Catalogue } from '@/lib/contract/message';
import { parseArguments } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import { writeRequestSchema } from '@/lib/contract/write';
import { catalogueOf } from '@/server/installed/catalogues';
import { toRefusal } from '@/server/system/faults';
import type { ServedBrain } from '../live-brain';
import { whenReady } from '../pending';
import type { Writer } from '../write/writer';
import { LONGEST_ANSWER, partOf, partShape } from './answer-parts';
import { toolList } from './tool-list';

function answer(catalogue: Catalogue, data: { ok: boolean }, text?: string): CallToolResult {
  const json = catalogue.translate(() => maskedJson(data));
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
    tools: toolList(viewerOf(brain, principal)),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    let catalogue = ENGLISH;
    try {
      catalogue = catalogueOf(String(params._meta?.[LANGUAGE_PARAM] ?? ''));
      if (params.name === 'brain_write') {
        return answer(
          catalogue,
          await writer.write(principal, parseArguments(writeRequestSchema, params.arguments ?? {})),
        );
      }
      brain.clock.catchUp();
      const tool = readTools.get(params.name);
      if (!tool) throw notFound('tool');
      requireTool?.(params.name);
      const { part, ...input } = parseArguments(
        tool.input.extend(partShape),
        params.arguments ?? {},
      );
      const { text, data } = await whenReady(() =>
        tool.run(seenBy({ brain, viewer: viewerOf(brain, principal) }), input),
      );
      // Claude Code's model gets the data alone, and only so much of it.
      const tooLong =
        server.getClientVersion()?.name === 'claude-code' &&
        JSON.stringify(data).length > LONGEST_ANSWER - 1000;
      if (part === undefined && !tooLong) return answer(catalogue, { ok: true, ...data }, text);
      const piece = partOf(maskText(text), Number(part ?? 1));
      return answer(catalogue, { ok: true, ...piece }, piece.text);
    } catch (error) {
      return answer(catalogue, toRefusal(error).toFailure());
    }
  });
}
