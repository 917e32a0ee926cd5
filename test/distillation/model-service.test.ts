import { createHash } from 'node:crypto';
import { appendFileSync, rmSync } from 'node:fs';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Distillation } from '@/lib/contract/views/distillation';
import { EngineClient } from '@/lib/mcp/engine-client';
import { startModelService } from '@/server/ambient/model/model-service';
import { PROMPT_BYTES } from '@/server/ollama/split-text';
import { makeBrain, startEngine } from '../brain';
import { transcriptOf } from '../transcript';
import { hangs, message, says, sends, startOllama, works, type Behaviour } from './ollama-stand-in';

const secret = `ghp_${'a1B2c3'.repeat(6)}`;
const busy = sends(429, { error: 'busy' }, { 'retry-after': '0' });

/** Each message fills a prompt. */
const long = (count: number) =>
  Array.from({ length: count }, (_, n) => message(`Decided ${n}. ${'word '.repeat(900)}`)).join('');

async function setUp(transcripts: Record<string, string> = {}, timeoutSeconds?: number) {
  const services = { ollama: true, transcripts: true, telegram: false };
  const made = makeBrain();
  const brain = await startEngine(made, { services, transcripts: made.at('../logs') });
  const { owner } = brain;
  const ollama = await startOllama();
  onTestFinished(ollama.close);
  for (const [name, text] of Object.entries(transcripts)) brain.put(`../logs/${name}`, text);

  function serve() {
    const engine = new EngineClient(async () => {
      const [near, far] = InMemoryTransport.createLinkedPair();
      await brain.engine.attach({ kind: 'runner' }, far);
      return near;
    });
    const options = { url: new URL(ollama.url), model: 'tiny', timeoutSeconds, report() {} };
    const service = startModelService({ engine, ...options });
    onTestFinished(service.stop);
    return service;
  }
  const view = (): Promise<Distillation> => owner.read('distillation');
  const job = async () => (await view()).jobs[0]!;
  async function start() {
    await owner.act({ type: 'distill.set', enabled: true });
    expect(await owner.act({ type: 'distill.start' })).toMatchObject({ ok: true });
  }
  async function ended() {
    await expect.poll(job).not.toMatchObject({ status: 'running' });
    return job();
  }
  async function brief() {
    expect(await owner.act({ type: 'briefing.create' })).toMatchObject({ ok: true });
    const latest = async () => (await owner.read('briefings')).briefings[0];
    await expect.poll(latest).toMatchObject({ summarizing: false });
    return latest();
  }
  const notes = async () => (await view()).notes.map(({ path }) => brain.text(path)).join('');
  const distil = () => start().then(ended);
  return { ...brain, ollama, service: serve(), serve, job, start, ended, distil, brief, notes };
}

describe.each<[string, Behaviour, RegExp]>([
  ['down', (_, response) => response.destroy(), /cannot be reached.*ollama serve/],
  ['without the model', sends(404, { error: 'model not found' }), /ollama pull/],
  ['slow', hangs, /no reply within 1 s.*smaller model/],
  ['malformed', (_, response) => response.end('<html>'), /malformed reply/],
  ['answering something else', sends(200, { hello: 1 }), /malformed reply/],
  ['always busy', busy, /429.*3 retries/],
  ['failing', sends(500, { error: `no memory ${secret}` }), /500.*no memory \(masked/],
  ['redirecting', sends(307, {}, { location: '/elsewhere' }), /307/],
])('with Ollama %s', (_, behaviour, error) => {
  it('names the cause in a briefing and a job, and loses no transcript', async () => {
    const slow = behaviour === hangs;
    const { ollama, brief, distil } = await setUp({ 'a.jsonl': long(1) }, slow ? 1 : undefined);
    ollama.behaviour = behaviour;
    expect((await brief()).summaryError).toMatch(error);
    expect(await distil()).toMatchObject({ status: 'failed', error: expect.stringMatching(error) });
    if (slow) return;
    ollama.behaviour = works;
    expect(await distil()).toMatchObject({ status: 'succeeded', notes: 1 });
  });
});

it('summarises a briefing after a 429, masks the summary and unloads the model', async () => {
  const { ollama, brief } = await setUp();
  ollama.next = [busy, says(`Rotate ${secret}`)];
  expect((await brief()).summary).toBe('Rotate (masked)');
  expect(ollama.requests[1]).toMatchObject({ keep_alive: 0, options: { num_ctx: 4096 } });
});

it('shows the model masked text alone, in pieces that fit', async () => {
  const blocks = [
    { type: 'tool_use', text: 'unseen' },
    { type: 'text', text: 'Decided on SQLite.' },
  ];
  const lines = [
    `\uFEFF${message(`Decided to rotate ${secret}.`)}`,
    'unseen\nnull\n{"type":"summary","summary":"unseen"}\n',
    message(blocks, 'assistant'),
    message('語'.repeat(5000)),
  ];
  const { ollama, distil, notes } = await setUp({
    'deep/er/a.jsonl': lines.join('').replaceAll('\n', '\r\n'),
    'other.txt': message('unseen'),
  });
  expect(await distil()).toMatchObject({ status: 'succeeded', transcripts: 1, notes: 1 });
  const prompts = ollama.requests.map(({ prompt }) => prompt);
  expect(prompts.join('')).not.toMatch(/ghp_|unseen/);
  expect(prompts.join('')).toContain('語'.repeat(5000));
  for (const text of prompts) expect(Buffer.byteLength(text)).toBeLessThanOrEqual(PROMPT_BYTES);
  expect(ollama.requests[0]?.format?.required).toEqual(['decisions', 'code_changes', 'todos']);
  expect(await notes()).toMatch(/Decided to rotate .*masked[^]*Decided on SQLite/);
  expect(ollama.unloaded).toEqual(['phi3:mini']);
});

it('distils nothing twice: not a copy, nor the start of a transcript that grew', async () => {
  const [first, second] = [message('Decided one.'), message('Decided two.')];
  const torn = first + second.slice(0, 20);
  const { ollama, distil, at } = await setUp({ 'a.jsonl': torn, 'copy.jsonl': first });
  await distil();
  expect(await distil()).toMatchObject({ status: 'succeeded', transcripts: 0, notes: 0 });
  appendFileSync(at('../logs/a.jsonl'), second.slice(20));
  expect(await distil()).toMatchObject({ status: 'succeeded', notes: 1 });
  const prompts = ollama.requests.map(({ prompt }) => prompt.trim());
  expect(prompts).toEqual(['user: Decided one.', 'user: Decided two.']);
});

it('aborts on cancel, keeps the saved parts and resumes after them', async () => {
  const { ollama, owner, start, job, distil, brief, notes } = await setUp({ 'a.jsonl': long(10) });
  ollama.next = [...Array<Behaviour>(8).fill(works), hangs];
  await start();
  await expect.poll(() => ollama.requests.length).toBe(9);
  expect((await brief()).summary).toBe('A quiet night.');
  await owner.act({ type: 'distill.cancel', job: (await job()).id });
  await expect.poll(() => ollama.aborted).toBe(1);
  await expect.poll(() => ollama.unloaded).toContain('phi3:mini');
  expect(await job()).toMatchObject({ status: 'cancelled', notes: 1 });
  await distil();
  expect(ollama.requests).toHaveLength(12);
  expect((await notes()).match(/- Decided \d/g)).toHaveLength(10);
});

it('resumes a job after a restart', async () => {
  const { ollama, service, serve, start, ended } = await setUp({ 'a.jsonl': long(4) });
  ollama.next = [works, works, hangs];
  await start();
  await expect.poll(() => ollama.requests.length).toBe(3);
  await service.stop();
  serve();
  expect(await ended()).toMatchObject({ status: 'succeeded', notes: 1 });
  expect(ollama.requests).toHaveLength(5);
});

it('goes on to the next transcript when the model garbles one', async () => {
  const { ollama, distil } = await setUp({ 'a.jsonl': long(1), 'b.jsonl': message('Decided b.') });
  ollama.next = [says('Sure!'), says('{"decisions":1}')];
  const error = expect.stringMatching(/a\.jsonl: .*malformed/);
  expect(await distil()).toMatchObject({ status: 'failed', notes: 1, error });
});

it('saves more items than one write holds', async () => {
  const text = Array.from({ length: 1200 }, (_, n) => `Decided ${n}. ${'word '.repeat(12)}`);
  const { distil, notes } = await setUp({ 'a.jsonl': message(text.join('\n')) });
  expect(await distil()).toMatchObject({ status: 'succeeded', notes: 1 });
  expect((await notes()).match(/- Decided \d/g)).toHaveLength(1200);
});

it('names the flag when the folder is gone', async () => {
  const { distil, at } = await setUp({ 'a.jsonl': '' });
  rmSync(at('../logs'), { recursive: true });
  expect((await distil()).error).toContain('--transcripts');
});

it('tells a model not to think, and finds its answer if it thinks all the same', async () => {
  const { ollama, distil, notes } = await setUp({ 'a.jsonl': message('Decided to ship.') });
  const thinking = JSON.stringify({ decisions: ['Ship it.'], code_changes: [], todos: [] });
  ollama.behaviour = sends(200, { response: '', thinking, done: true });
  expect(await distil()).toMatchObject({ status: 'succeeded' });
  expect(await notes()).toContain('- Ship it.');
  expect(ollama.requests).toMatchObject([{ think: false }]);
});

it("distils the person's words, replies and edits, once, under the session's subject", async () => {
  const t = transcriptOf('s1');
  const queued = { type: 'queue-operation', content: 'Decided in mid-turn.' };
  const first = [
    t.prompt('brain boot mode work/shop'),
    t.prompt('<command-name>/review</command-name>\n<command-args>the basket</command-args>'),
    t.prompt('unseen template', { isMeta: true }),
    t.tool('Edit', { file_path: '/work/shop/basket.js' }, 'unseen result'),
    t.line({ ...queued, operation: 'enqueue' }) + t.line({ ...queued, operation: 'remove' }),
    t.line({ type: 'attachment', attachment: { type: 'queued_command', prompt: queued.content } }),
    t.line({ type: 'api-request-blob', message: { role: 'user', content: 'unseen request' } }),
    t.prompt('unseen brief', { isSidechain: true }),
    t.prompt('unseen summary', { isCompactSummary: true }),
    t.says('Done.'),
  ].join('');
  const branch =
    first.replaceAll('"sessionId":"s1"', '"sessionId":"s2","forkedFrom":{}') +
    transcriptOf('s2').prompt('Decided otherwise.');
  const { ollama, owner, distil } = await setUp({ 'a.jsonl': first, 'b.jsonl': branch });
  await distil();
  expect(ollama.requests.map(({ prompt }) => prompt.trim().split('\n\n'))).toEqual([
    [
      'user: brain boot mode work/shop',
      'user: /review the basket',
      'assistant edited /work/shop/basket.js',
      'user: Decided in mid-turn.',
      'assistant: Done.',
    ],
    ['user: Decided otherwise.'],
  ]);
  expect((await owner.read('distillation')).notes.map(({ title }) => title).sort()).toEqual([
    '/review the basket',
    'Decided otherwise.',
  ]);
});

it('goes on from a position that was saved under the first line with any words', async () => {
  const template = `${JSON.stringify({ isMeta: true, message: { role: 'user', content: 'A template' } })}\n`;
  const done = template + message('Decided earlier.');
  const { ollama, distil, change } = await setUp({ 'a.jsonl': done + message('Decided later.') });
  const fingerprint = createHash('sha256').update(template.trim()).digest('hex').slice(0, 32);
  const lines = [
    { type: 'started', job: 'job-1', at: 0, model: 'tiny', extract: ['decisions'] },
    { type: 'saved', job: 'job-1', fingerprint, to: done.length },
    { type: 'ended', job: 'job-1', status: 'succeeded' },
  ];
  await change({
    'ambient/ledger/distillation.jsonl': lines
      .map((line) => `${JSON.stringify({ version: 1, ...line })}\n`)
      .join(''),
  });
  await distil();
  expect(ollama.requests.map(({ prompt }) => prompt.trim())).toEqual(['user: Decided later.']);
});

it("distils nothing that a run's worker or its subagents wrote", async () => {
  const session = (id: string, prompt: string, said: string, envelope = {}) => {
    const t = transcriptOf(id, envelope);
    return t.prompt(prompt) + t.says(said) + t.prompt(`Then ${said}`);
  };
  const sidechain = { isSidechain: true };
  const { ollama, distil } = await setUp({
    'p/w.jsonl': session('w', 'Do the task in this packet, within its scope.\n\n{}', 'unseen'),
    'p/w/subagents/agent-1.jsonl': session('w', 'Look', 'unseen', sidechain),
    'p/c.jsonl': session('c', '# Your protocol\n\nDebug.', 'unseen'),
    'p/m.jsonl': session('m', 'What is “Do the task in this packet”?', 'Decided on tea.'),
    'p/m/subagents/agent-2.jsonl': session('m', 'Look', 'Decided on jam.', sidechain),
  });
  expect(await distil()).toMatchObject({ status: 'succeeded', transcripts: 2 });
  const prompts = ollama.requests.map(({ prompt }) => prompt).join('');
  expect(prompts).toContain('Decided on tea.');
  expect(prompts).toContain('Decided on jam.');
  expect(prompts).not.toContain('unseen');
});
