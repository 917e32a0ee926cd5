import assert from 'node:assert/strict';
import { until, type Trial } from '../trial';

/** A session in another folder shows as it works, with Claude Code's own totals and its reads. */
export default async function liveSession(trial: Trial) {
  const { owner, act } = await trial.serve();
  await act({ type: 'settings.set', follow: true });
  const session = async () => (await owner.read('live', { project: 'shop' })).sessions[0];
  const read = (file: string) => ({ tool: 'Read', input: { file_path: `${trial.brain}/${file}` } });
  trial.model.moves = [
    { tool: 'mcp__brain__brain_boot', input: { session: 'work', project: 'shop' } },
    read('agents/debug.md'),
    async () => {
      await until('the session at work, with its agent', async () => {
        const seen = await session();
        return seen?.status === 'working' && seen.agents.includes('debug');
      });
      return read('focus.md');
    },
    'Ready.',
  ];
  const flags = ['--add-dir', trial.brain, '--allowedTools', 'mcp__brain__brain_boot'];
  const {
    session_id: id,
    usage,
    permission_denials,
  } = await trial.claude('brain boot mode work/shop', ...flags);
  assert.deepEqual(permission_denials, []);
  assert.doesNotMatch(trial.model.heard.at(-1) ?? '', /"is_error":true/);

  await until('its end', async () => {
    const seen = await session();
    return seen?.status === 'ended' && seen.lastMessage === 'Ready.';
  });
  const seen = await owner.read('live/{id}', { id });
  assert.deepEqual([seen.type, seen.project, seen.context.reported], ['work', 'shop', true]);
  assert.deepEqual(seen.usage, {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens,
    cacheWrite: usage.cache_creation_input_tokens,
  });
  for (const file of ['agents/debug.md', 'focus.md'])
    assert.ok(
      seen.reads.some(({ path }) => path === file),
      `${file} is not among its reads`,
    );
}
