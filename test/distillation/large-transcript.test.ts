import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { exampleBrain } from '../workflows/served-brain';
import { message, startOllama } from './ollama-stand-in';

const MB = 1024 * 1024;

function peakMemory(pid?: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024;
}

it('distils a 200 MB transcript, half of it one line, in a 96 MB heap', async () => {
  const ollama = await startOllama();
  onTestFinished(ollama.close);
  const brain = exampleBrain({ '../logs/large.jsonl': message('Decided to start.') });
  const file = brain.at('../logs/large.jsonl');
  const output = message([{ type: 'tool_result', content: 'x'.repeat(MB / 16) }]).repeat(16);
  for (let n = 0; n < 100; n++) appendFileSync(file, output + message(`Decided step ${n}.`));
  appendFileSync(file, '{"message":{"role":"user","content":[{"type":"image","data":"');
  for (let n = 0; n < 100; n++) appendFileSync(file, 'ab\\u00e9\\"\\\\cdef'.repeat(MB / 16));
  appendFileSync(file, '"},{"type":"text","text":"Decided to end."}]}}\n');
  expect(statSync(file).size).toBeGreaterThan(200 * MB);

  const flags = ['--ollama', ollama.url, '--transcripts', brain.at('../logs')];
  const { owner, child } = await brain.serve(flags, { NODE_OPTIONS: '--max-old-space-size=96' });
  await owner.act({ type: 'distill.set', enabled: true });
  const before = process.platform === 'linux' ? peakMemory(child.pid) : undefined;
  await owner.act({ type: 'distill.start' });
  const job = async () => (await owner.read('distillation')).jobs[0];
  await expect.poll(job, { timeout: 50_000, interval: 200 }).toMatchObject({ status: 'succeeded' });

  const [note] = (await owner.read('distillation')).notes;
  expect(note.items).toBe(102);
  expect(brain.text(note.path)).toContain('Decided to end.');
  // Buffers lie outside the heap, and so outside its limit.
  if (before) expect(peakMemory(child.pid) - before).toBeLessThan(150 * MB);
});
