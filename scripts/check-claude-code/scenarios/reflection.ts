import assert from 'node:assert/strict';
import type { Trial } from '../trial';

/** An agent with a soul is reminded once, and then let go. */
export default async function reflection(trial: Trial) {
  await trial.serve('--transcripts', `${trial.env.CLAUDE_CONFIG_DIR}/projects`);
  trial.model.moves = [
    { tool: 'Read', input: { file_path: `${trial.brain}/agents/coach.md` } },
    { tool: 'Bash', input: { command: 'sleep 1' } },
    'Here is my advice.',
    'Nothing stands out.',
  ];
  await trial.claude('Coach me', '--add-dir', trial.brain, '--allowedTools', 'Bash');
  const reminded = trial.model.heard.map((text) => text.includes('reflect before you leave'));
  assert.deepEqual(reminded, [false, false, false, true]);
}
