import path from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from './cli';
import { exampleBrain } from './workflows/served-brain';

test('only an owner who can write gets an agent key, and never a link by its name', async () => {
  const brain = exampleBrain();
  const { url, links, mcp } = await brain.serve();
  const tokenOf = (link: string) => new URL(link).searchParams.get('token') ?? '';
  const owner = tokenOf(links.owner);
  async function ask(token: string, name: unknown, query = '') {
    const response = await fetch(`${url}/api/keys${query}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ name }),
    });
    return response.json();
  }

  const [first, second] = await Promise.all([ask(owner, 'claude'), ask(owner, 'claude')]);
  expect(first).toMatchObject({ ok: true, key: expect.stringMatching(/^.{43}$/) });
  expect(second).toEqual(first);

  const { stdout } = await runCli(
    ['link', 'create', 'wall', '--role', 'owner', '--read-only', '--json', '--brain', brain.dir],
    { home: path.join(brain.dir, '..', 'home') },
  );
  for (const token of [tokenOf(links.fork), JSON.parse(stdout).token, mcp.key]) {
    expect(await ask(token, 'claude')).toMatchObject({ code: 'forbidden' });
  }
  expect(await ask(owner, 'claude', '?as=fork')).toMatchObject({ code: 'forbidden' });
  expect(await ask(owner, 'owner')).toMatchObject({ code: 'conflict' });
  for (const name of ['', 'two words', 'preview', 7]) {
    expect(await ask(owner, name)).toMatchObject({ code: 'invalid' });
  }
});
