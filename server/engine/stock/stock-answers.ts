import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';

/** A failure's own words are never kept: they may name paths or hidden agents. */
export type Answer =
  { kind: 'text'; text: string } | { kind: 'missing' } | { kind: 'failed'; cause: Text };

const CALL_MS = 10_000;
const MISSING = /^(Aucun\b|.{0,60}\b(introuvable|non trouvée?|absente?)\s*(:|\.?$))/i;
const FAILED = /^(Erreur(?: (\d{3}))?\s*:|.{0,40}\bindisponibles?\s*:)/i;
const AGENT_ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,127}$/u;

/** The stock engine reports a failure as ordinary text. Files open with front matter or a heading. */
export function readAnswer(text: string): Answer {
  const trimmed = text.trim();
  const failed = /^[#>*-]/.test(trimmed) ? null : FAILED.exec(trimmed);
  if (failed) {
    const status = failed[2];
    if (status === '401' || status === '403') {
      return {
        kind: 'failed',
        cause: say('stock.key-refused', { status }),
      };
    }
    return {
      kind: 'failed',
      cause: status ? say('stock.error-status', { status }) : say('stock.error'),
    };
  }
  if (/^[^#>*-].*$/.test(trimmed) && MISSING.test(trimmed)) return { kind: 'missing' };
  if (Buffer.byteLength(text) > limits.fileBytes) {
    return { kind: 'failed', cause: say('stock.too-large') };
  }
  return { kind: 'text', text };
}

export async function ask(client: Client, name: string, input: Record<string, string> = {}) {
  const { content, isError } = await client.request(
    { method: 'tools/call', params: { name, arguments: input } },
    CallToolResultSchema,
    { timeout: CALL_MS },
  );
  if (isError) return { kind: 'failed', cause: say('stock.error') } satisfies Answer;
  return readAnswer(content.map((part) => (part.type === 'text' ? part.text : '')).join(''));
}

/** The ids in the table of `brain_agents()`. Undefined when the text holds no such table. */
export function agentIds(text: string): string[] | undefined {
  const cells = text
    .split('\n')
    .filter((line) => line.trimStart().startsWith('|'))
    .map((line) => (line.split('|')[1] ?? '').replace(/[`*]/g, '').trim());
  if (!cells.includes('Nom')) return undefined;
  return [...new Set(cells.filter((cell) => cell !== 'Nom' && AGENT_ID.test(cell)))];
}
