import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal, type ErrorCode } from '@/lib/contract/errors';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { answerCatalogue } from './request-language';

export const statusOfCode: Record<ErrorCode, number> = {
  not_found: 404,
  forbidden: 403,
  invalid: 400,
  conflict: 409,
  stale_token: 409,
  locked: 423,
  secret_detected: 422,
  too_large: 413,
  halted: 503,
  unavailable: 503,
};

/** A refusal whose HTTP status is not the one that its code implies. */
export class HttpRefusal extends Refusal {
  constructor(
    readonly status: number,
    code: ErrorCode,
    message: Text,
    readonly headers: Record<string, string> = {},
  ) {
    super(code, message);
  }
}

export function statusOf(refusal: Refusal): number {
  return refusal instanceof HttpRefusal ? refusal.status : statusOfCode[refusal.code];
}

export function requireMethod(request: IncomingMessage, ...methods: string[]) {
  if (methods.includes(request.method ?? '')) return;
  const allow = methods.join(', ');
  throw new HttpRefusal(405, 'invalid', say('web.method-not-allowed', { allow }), { allow });
}

export function sendJson(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8' });
  response.end(answerCatalogue(response.req).translate(() => JSON.stringify(body)));
}

function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => {
      const limit = limits.fileBytes / 1024 / 1024;
      reject(new Refusal('too_large', say('web.request-too-large', { limit })));
    };
    if (Number(request.headers['content-length']) > limits.fileBytes) return refuse();
    const chunks: Buffer[] = [];
    let bytes = 0;
    // The excess is drained, not cut off, so that the caller gets to read the refusal.
    request.on('data', (chunk: Buffer) => {
      const before = bytes;
      bytes += chunk.length;
      if (bytes <= limits.fileBytes) chunks.push(chunk);
      else if (before <= limits.fileBytes) refuse();
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Refusal('invalid', say('web.request-truncated'))));
  });
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpRefusal(415, 'invalid', say('web.content-type-invalid'));
  }
  const body = await readBody(request);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new Refusal('invalid', say('web.body-not-json'));
  }
}
