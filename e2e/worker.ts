import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { taskSchema, type SignalName, type Task } from '@/lib/contract/packet';
import type { Action } from '@/lib/contract/write';
import { expect } from './fixtures';

export async function act(client: Client, action: Action) {
  const result = await client.callTool({ name: 'brain_write', arguments: { action } });
  expect(result.structuredContent, JSON.stringify(result.content)).toMatchObject({ ok: true });
  return result.structuredContent as Record<string, unknown>;
}

export async function claim(client: Client, agent: string): Promise<Task> {
  let task: unknown;
  await expect
    .poll(async () => ({ task } = await act(client, { type: 'task.claim', agent })).task)
    .toBeTruthy();
  return taskSchema.parse(task);
}

export const send = (
  client: Client,
  task: Task,
  signal: SignalName,
  payload: Record<string, unknown>,
) => act(client, { type: 'task.signal', task: task.id, token: task.token, signal, payload });
