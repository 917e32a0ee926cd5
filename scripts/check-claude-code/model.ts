import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** What the model does next. A function is awaited first, to look at Cosmos in mid-turn. */
export type Move =
  | string
  | { tool: string; input: object }
  | { status: number; headers?: Record<string, string> }
  | (() => Promise<Move>);

interface Asked {
  model: string;
  tools?: unknown[];
  messages: unknown[];
}

/** Stands in for the Messages API, and plays `moves` in order. */
export class ScriptedModel {
  moves: Move[] = [];
  /** The moves of subagents, by a word of their brief. */
  subagents: Record<string, Move[]> = {};
  /** How each request said who pays: its API key, or else its `authorization`. */
  readonly credentials: string[] = [];
  /** The conversation as each request gave it, in JSON. */
  readonly heard: string[] = [];
  /** What a function among the moves threw. */
  failure: unknown;
  private replies = 0;

  private readonly server = createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end();
    try {
      const asked = (await json(request)) as Asked;
      this.credentials.push(String(request.headers['x-api-key'] ?? request.headers.authorization));
      const move = await this.next(asked);
      if (typeof move === 'string' || 'tool' in move)
        return this.stream(response, asked.model, move);
      const type = move.status === 429 ? 'rate_limit_error' : 'overloaded_error';
      response.writeHead(move.status, { 'content-type': 'application/json', ...move.headers });
      response.end(JSON.stringify({ type: 'error', error: { type, message: type } }));
    } catch (error) {
      this.failure ??= error;
      response.writeHead(400).end();
    }
  });

  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async next({ tools, messages }: Asked) {
    // Claude Code asks for titles and the like with no tools.
    if (!tools?.length) return 'Untitled';
    this.heard.push(JSON.stringify(messages));
    const brief = JSON.stringify(messages[0]);
    const [, moves = this.moves] =
      Object.entries(this.subagents).find(([word]) => brief.includes(word)) ?? [];
    let move = moves.shift() ?? 'Nothing more.';
    while (typeof move === 'function') move = await move();
    return move;
  }

  private stream(
    response: ServerResponse,
    model: string,
    move: string | { tool: string; input: object },
  ) {
    const serial = ++this.replies;
    const usage = {
      input_tokens: 3 + serial,
      cache_creation_input_tokens: 700,
      cache_read_input_tokens: 12_000 + 700 * serial,
      output_tokens: 1,
    };
    const says = typeof move === 'string';
    const events = {
      message_start: {
        message: {
          id: `msg_${serial}`,
          type: 'message',
          role: 'assistant',
          model,
          content: [],
          usage,
        },
      },
      content_block_start: {
        index: 0,
        content_block: says
          ? { type: 'text', text: '' }
          : { type: 'tool_use', id: `toolu_${serial}`, name: move.tool, input: {} },
      },
      content_block_delta: {
        index: 0,
        delta: says
          ? { type: 'text_delta', text: move }
          : { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
      },
      content_block_stop: { index: 0 },
      message_delta: {
        delta: { stop_reason: says ? 'end_turn' : 'tool_use' },
        usage: { output_tokens: 20 + serial },
      },
      message_stop: {},
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [type, fields] of Object.entries(events))
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    response.end();
  }
}
