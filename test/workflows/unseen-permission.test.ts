import { expect, it } from 'vitest';
import { permissionFor } from '@/server/agents/claude-code/tool-call';
import { chain, openWorkflow } from '../workflow';

it.each([
  ['/shop/a.js', ['approve', 'modify', 'reject']],
  ['/shop/.env', ['reject']],
  ['/brain/KERNEL.md', ['reject']],
])('offers for a worker’s write to %s: %j', async (file_path, offered) => {
  const flow = await openWorkflow(chain({}), {}, { executor: true });
  await flow.start();
  const runner = await flow.as({ kind: 'runner' });
  const { id, token } = (await runner.act({ type: 'task.claim' })).task;
  const permission = permissionFor('Write', { file_path, content: 'the text' });
  await runner.act({ type: 'task.ask', task: id, token, permission });
  const { decisions, text } = await flow.question();
  const isShown = offered.length > 1;
  expect(decisions.map(({ decision }) => decision)).toEqual(offered);
  expect(text.includes('the text')).toBe(isShown);
  expect((await flow.answer('modify')).ok).toBe(isShown);
});
