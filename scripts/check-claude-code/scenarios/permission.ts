import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import type { Trial } from '../trial';

/** With no terminal to ask, a tool runs only if the owner allows it from Cosmos. */
export default async function permission(trial: Trial) {
  const { act, request } = await trial.serve();
  const file = `${trial.project}/basket.txt`;
  function write() {
    trial.model.moves = [{ tool: 'Write', input: { file_path: file, content: 'Pears' } }, 'Over.'];
    return trial.claude('Write the basket');
  }
  assert.equal((await write()).permission_denials.length, 1);

  await act({ type: 'settings.set', answerPermissions: true });
  for (const decision of ['deny', 'allow'] as const) {
    const running = write();
    const { id, tool, target } = await request();
    assert.deepEqual([tool, target], ['Write', file]);
    await act({ type: 'permission.answer', id, decision });
    await running;
    assert.equal(existsSync(file), decision === 'allow');
  }
}
