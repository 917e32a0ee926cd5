import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { makeBrain } from '../brain';
import { runCli } from '../cli';

const [HOOKS, SERVERS] = ['../user/.claude/settings.json', '../user/.claude.json'];

function setUp(files = {}) {
  const brain = makeBrain(files);
  const env = { HOME: brain.at('../user'), CLAUDE_CONFIG_DIR: '' };
  return {
    ...brain,
    texts: () => [HOOKS, SERVERS].map((file) => (brain.exists(file) ? brain.text(file) : null)),
    json: (file) => JSON.parse(brain.text(file).replace(/^\uFEFF/, '')),
    connect: (flags = [], dir = brain.dir) =>
      runCli(['connect', dir, ...flags], { home: brain.home, env }),
  };
}

const theirs = {
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }], SessionEnd: [] },
};
const stock = {
  numStartups: 3,
  mcpServers: { brain: { type: 'http', url: 'http://127.0.0.1:7700/mcp' } },
};

it.for([
  ['no files', null, null],
  ['blank files', '', '{ }'],
  ['one line', JSON.stringify(theirs), JSON.stringify(stock)],
  [
    'tabs and CRLF',
    `\uFEFF${JSON.stringify(theirs, null, '\t').replaceAll('\n', '\r\n')}\r\n`,
    '{\n  "n": 1.0,\n  "mcpServers": {}\n}\n',
  ],
])('connects twice and restores every byte: %s', async ([, hooks, servers]) => {
  const { connect, texts, json, home, snapshot } = setUp({ [HOOKS]: hooks, [SERVERS]: servers });
  const before = snapshot();
  expect(await connect()).toMatchObject({ code: 0 });
  const connected = texts();
  expect(json(HOOKS).hooks.Stop.at(-1).hooks[0].command).toContain(
    'http://127.0.0.1:4870/api/hook',
  );
  expect(Object.values(json(SERVERS).mcpServers).at(-1)).toMatchObject({
    env: { COSMOS_HOME: home },
  });
  expect((await connect()).stdout).toContain('already connected');
  expect(texts()).toEqual(connected);
  await connect(['--remove']);
  expect(texts()).toEqual([hooks, servers]);
  expect(snapshot()).toEqual(before);
});

it('shows a dry run with the user’s keys masked, and writes nothing', async () => {
  const secret = `ghp_${'a1B2c3'.repeat(6)}`;
  const { connect, texts, exists } = setUp({ [HOOKS]: `{"env": {"GH": "${secret}"}}` });
  const before = texts();
  const { stdout } = await connect(['--dry-run']);
  expect(stdout).toMatch(/"GH"[\s\S]*PermissionRequest/);
  expect(stdout).not.toContain(secret);
  expect([texts(), exists('../home')]).toEqual([before, false]);
});

it('keeps a link, a mode and later edits, follows a new address, and leaves another brain’s alone', async () => {
  const { connect, json, put, at, text } = setUp({
    '../dotfiles.json': '{}',
    '../user/.claude/x': '',
  });
  symlinkSync(at('../dotfiles.json'), at(HOOKS));
  chmodSync(at(HOOKS), 0o664);
  await connect();
  await connect(['--url', 'http://127.0.0.1:5000']);
  expect(text(HOOKS)).not.toContain(':4870');
  const edited = json(HOOKS);
  edited.hooks.Stop[0].hooks.push(theirs.hooks.Stop[0].hooks[0]);
  put(HOOKS, JSON.stringify(edited));
  await connect(['--remove'], makeBrain().dir);
  expect(json(HOOKS)).toEqual(edited);
  await connect(['--remove']);
  expect(json(HOOKS)).toEqual({ hooks: { Stop: theirs.hooks.Stop } });
  expect([lstatSync(at(HOOKS)).isSymbolicLink(), statSync(at(HOOKS)).mode & 0o777]).toEqual([
    true,
    0o664,
  ]);
});

it.for(['{"hooks": ', '[]', '{"hooks": {"Stop": 1}}'])(
  'changes neither file when one is %s',
  async (bad) => {
    const { connect, texts } = setUp({ [HOOKS]: bad });
    expect(await connect()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('settings.json'),
    });
    expect(texts()).toEqual([bad, null]);
  },
);

it('revokes the key with the last connection that uses it, and renews one that was revoked', async () => {
  const { connect, dir, home, at } = setUp();
  const cli = (args: string[], env = {}) => runCli(args, { home, env });
  const hasKey = async () =>
    (await cli(['link', 'list', '--brain', dir])).stdout.includes('claude-code');
  const elsewhere = { HOME: at('../other'), CLAUDE_CONFIG_DIR: '' };
  await connect();
  await cli(['link', 'revoke', 'claude-code', '--brain', dir]);
  expect((await connect(['--dry-run'])).stdout).toContain('would get a new one');
  expect(await hasKey()).toBe(false);
  await connect();
  await cli(['connect', dir], elsewhere);
  await connect(['--remove']);
  await cli(['connect', dir, '--remove', '--dry-run'], elsewhere);
  expect(await hasKey()).toBe(true);
  expect((await cli(['connect', dir, '--remove'], elsewhere)).stdout).toContain('Revoked');
  expect(await hasKey()).toBe(false);

  await connect();
  await connect([], makeBrain().dir);
  expect(await hasKey()).toBe(false);
});

it('writes through a link to a file that does not exist yet, and leaves the link', async () => {
  const { connect, json, at, exists } = setUp({ '../user/.claude/x': '' });
  symlinkSync('../../dotfiles/claude.json', at(HOOKS));
  await connect();
  expect(json('../dotfiles/claude.json').hooks.Stop).toHaveLength(1);
  await connect(['--remove']);
  expect(lstatSync(at(HOOKS)).isSymbolicLink()).toBe(true);
  expect(exists('../dotfiles/claude.json')).toBe(false);
});
