import assert from 'node:assert/strict';
import type { Trial } from '../trial';

/** The real program finds what `cosmos connect` wrote, with and without CLAUDE_CONFIG_DIR. */
export default async function connect(trial: Trial) {
  const servers = () => trial.run(`${trial.root}/bin/claude`, ['mcp', 'list']);
  for (const named of [true, false]) {
    if (!named) delete trial.env.CLAUDE_CONFIG_DIR;
    await trial.cosmos('connect', trial.brain);
    assert.match(await servers(), /brain: .*cosmos\.js mcp/);
    assert.match(await trial.cosmos('connect', trial.brain), /already connected/);
    await trial.cosmos('connect', trial.brain, '--remove');
    assert.doesNotMatch(await servers(), /brain:/);
  }
}
