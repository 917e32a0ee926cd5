import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import type { Trial } from '../trial';

/** Frozen or gone, Cosmos allows nothing and stops nothing. The times are printed, not judged. */
export default async function cosmosDown(trial: Trial) {
  const { server, act } = await trial.serve();
  const file = `${trial.project}/basket.txt`;
  const states = {
    'up, with answering off': () => act({ type: 'settings.set', answerPermissions: false }),
    frozen: async () => {
      await act({ type: 'settings.set', answerPermissions: true });
      server.kill('SIGSTOP');
    },
    gone: () => server.kill('SIGKILL'),
    'not connected': () => trial.cosmos('connect', trial.brain, '--remove'),
  };
  for (const [state, enter] of Object.entries(states)) {
    await enter();
    trial.model.moves = [
      { tool: 'Bash', input: { command: 'ls' } },
      { tool: 'Write', input: { file_path: file, content: 'Pears' } },
      'Over.',
    ];
    const started = Date.now();
    const { result, permission_denials } = await trial.claude('Write the basket');
    console.log(`         Cosmos ${state}: ${Date.now() - started} ms`);
    assert.deepEqual([result, permission_denials.length, existsSync(file)], ['Over.', 1, false]);
  }
}
