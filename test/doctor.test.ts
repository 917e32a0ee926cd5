import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { healthSchema } from '@/lib/contract/views/health';
import { makeBrain, realBrain } from './brain';
import { runCli } from './cli';
import { exampleBrain } from './workflows/served-brain';

const example = fileURLToPath(new URL('../examples/brain', import.meta.url));
const leak = `# Setup\n\nghp_${'a1B2c3'.repeat(6)}\n`;

const doctor = ({ dir }: { dir: string }, ...flags: string[]) =>
  runCli(['doctor', dir, ...flags], { home: path.join(dir, '..', 'home') });

test('the example has no failure, and checking it changes no file', async () => {
  const brain = makeBrain({}, example);
  const before = brain.snapshot();
  const { code, stdout } = await doctor(brain);
  expect(stdout).toContain('0 failures');
  expect(code).toBe(0);
  expect(brain.snapshot()).toEqual(before);
});

test('a failure exits with 1 and gives its place', async () => {
  const { code, stdout } = await doctor(makeBrain({ 'wiki/setup.md': leak }, example));
  expect(stdout).toMatch(/^FAIL .*\n.*\n {2}wiki\/setup\.md:3 /m);
  expect(stdout).not.toContain('a1B2c3');
  expect(code).toBe(1);
});

test('a missing constitution exits with 2', async () => {
  const { code, stdout } = await doctor(makeBrain({ 'brain-constitution.md': null }, example));
  expect(stdout).toMatch(/brain-constitution\.md[^]*Halted/);
  expect(code).toBe(2);
});

test('--json holds the findings of every page', async () => {
  const entries = Array.from({ length: 1100 }, (_, index) => `  - wiki/gone-${index}.md\n`);
  const brain = makeBrain({ 'contexts/session-long.yml': `L1:\n${entries.join('')}` }, example);
  const { findings, page } = healthSchema.parse(JSON.parse((await doctor(brain, '--json')).stdout));
  expect(findings).toHaveLength(page.total);
  expect(new Set(JSON.stringify(findings).match(/gone-\d+/g)).size).toBe(1100);
});

test('a folder that does not exist gets one line of error', async () => {
  const { code, stderr } = await doctor({ dir: makeBrain().at('nowhere') });
  expect(stderr).toMatch(/^cosmos: .*nowhere.*\n$/);
  expect(code).toBe(1);
});

test('the health checker fails a run once the brain has a failure', async () => {
  const workflow = 'name: job\nchain:\n  - { step: 1, type: test, agents: [health-checker] }\n';
  const brain = exampleBrain({ 'workflows/job.yml': workflow });
  const server = await brain.serve();
  await server.reaches(await server.start(), 'succeeded');

  brain.put('wiki/setup.md', leak);
  await expect.poll(() => server.owner.read('health')).toMatchObject({ status: 'failures' });
  const { memory } = await server.reaches(await server.start(), 'failed');
  expect(JSON.stringify(memory)).toMatch(/Health checked: [1-9]/);
});

test.skipIf(!realBrain)('the real brain fails on its size and its invalid files', async () => {
  const { code, stdout } = await doctor(makeBrain({}, realBrain));
  expect(stdout).toContain('2,730 lines');
  expect(stdout).toMatch(/contexts\/session-\w+\.yml:33 /);
  expect(stdout).toMatch(/brain-compose\.yml:295 [^]*brain-compose\.yml:311 /);
  expect(stdout).toMatch(/agents\/[\w-]+\.md:\d+ .*session-brain/);
  expect(code).toBe(1);
});
