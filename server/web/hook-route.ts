import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal } from '@/lib/contract/errors';
import { hookSchema } from '@/lib/contract/hook';
import { say } from '@/lib/contract/message';
import { checkNesting, parseArguments } from '@/lib/contract/parse';
import type { Principal } from '@/lib/contract/principal';
import type { ClientPool } from './client-pool';
import { readJsonBody, requireMethod } from './respond';

/** Answers in Claude Code's format for hooks. `caller` throws once its key is revoked. */
export async function handleHook(
  request: IncomingMessage,
  response: ServerResponse,
  caller: () => Principal,
  pool: ClientPool,
) {
  const principal = caller();
  if (principal.kind !== 'agent' || principal.readOnly) {
    throw new Refusal('forbidden', say('web.hook-key-required'));
  }
  requireMethod(request, 'POST');
  const body = await readJsonBody(request);
  checkNesting(body);
  const hook = parseArguments(hookSchema, body);
  const { client, release } = pool.acquire(caller());
  try {
    let answer = await client.hook(hook);
    response.writeHead(200, { 'content-type': 'application/json; charset=utf-8' });
    const id = answer.held;
    if (id) response.once('close', () => client.waitOnHook({ id, leave: true }).catch(() => {}));
    while (answer.held && !response.destroyed) {
      // JSON may start with spaces. They tell the hook that Cosmos is alive, and waits for a person.
      response.write(' ');
      answer = await client.waitOnHook({ id: answer.held });
      caller();
    }
    response.end(JSON.stringify(answer.output));
  } finally {
    release();
  }
}
