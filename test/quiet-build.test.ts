import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';

function runQuietly(status: number) {
  const step = `console.log('LOG'.toLowerCase()); console.error('WHY'.toLowerCase()); process.exitCode = ${status}`;
  const script = `import { run } from './scripts/project.js';
    run(process.execPath, ['-e', ${JSON.stringify(step)}], { quiet: true });`;
  return spawnSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
}

it('shows the log of a build step only if it fails', () => {
  expect(runQuietly(0)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(runQuietly(3)).toMatchObject({
    status: 3,
    stdout: '',
    stderr: expect.stringMatching(/^log\nwhy\n/),
  });
});
