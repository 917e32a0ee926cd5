import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Connection } from '@/server/store/connection';
import { makeBrain, startEngine } from '../brain';
import { file, FOLDER, follow } from '../live/following';
import { transcriptOf } from '../transcript';
import { exampleBrain } from '../workflows/served-brain';

const KERNEL = 'The zanzibar gate opens only for the keeper of the seven keys';
const PRIVATE = 'My appointment with doctor Quillfeather is about the left knee';
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

async function find(who, q: string, more = '') {
  const read = () => who.read(`search?q=${encodeURIComponent(q)}${more}`);
  await expect.poll(read, { timeout: 15_000 }).toMatchObject({ indexing: null });
  return (await read()).results.filter(({ turn }) => turn !== undefined);
}
const ids = async (who, q: string, more = '') => (await find(who, q, more)).map(({ id }) => id);

const filesIn = (home: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
/** Another process reads them: closing a database's file here would drop this one's locks on it. */
function holding(home: string, word: string): string[] {
  const script = `const [word, ...files] = process.argv.slice(1);
    for (const file of files) if (fs.readFileSync(file, 'latin1').toLowerCase().includes(word)) console.log(file)`;
  const output = execFileSync(process.execPath, [
    '-e',
    script,
    word.toLowerCase(),
    ...filesIn(home),
  ]);
  return String(output).split('\n').filter(Boolean);
}

it('finds a decision in the middle of a deleted session, and opens it there', async () => {
  const brain = makeBrain();
  const t = transcriptOf('s1');
  const chatter = () =>
    Array.from({ length: 30 }, (_, n) => t.prompt(`Step ${n}`) + t.says('Done.')).join('');
  const decision = () =>
    t.prompt('Which queue for invoices?') + t.says('We go with RabbitMQ, for its retries.');
  brain.put(file('s1'), t.prompt('brain boot mode work/shop') + chatter() + decision() + chatter());
  const first = await follow(brain);
  const question = 'why did we pick rabbitmq as the invoice queue?';
  const expected = [{ kind: 'session', id: 's1', project: 'shop', turn: 63, speaker: 'agent' }];
  expect(await find(first.owner, question)).toMatchObject(expected);
  expect(await find(first.owner, 'invoices')).toMatchObject([{ turn: 62, speaker: 'person' }]);
  const entry = expect.objectContaining({
    turn: 63,
    text: 'We go with RabbitMQ, for its retries.',
  });
  expect((await first.owner.read('live/s1?turn=63&limit=10')).timeline).toContainEqual(entry);
  await first.engine.close();

  rmSync(brain.at(file('s1')));
  for (const path of filesIn(brain.home)) if (/index\.sqlite/.test(path)) rmSync(path);
  const { owner } = await follow(brain);
  expect(await find(owner, question)).toMatchObject(expected);
  expect(await owner.read('live/s1?turn=63&limit=10')).toMatchObject({
    transcript: 'gone',
    timeline: expect.arrayContaining([entry]),
  });
});

it('keeps what the two said, once, and nothing else', async () => {
  const brain = makeBrain();
  const [t, sub] = [transcriptOf('s1'), transcriptOf('s1', { isSidechain: true })];
  const text =
    t.prompt('Paint the walrus') +
    t.tool('Bash', { command: 'ls' }, 'aardvark') +
    t.line({
      type: 'attachment',
      attachment: { type: 'queued_command', prompt: 'And the heron' },
    }) +
    t.prompt('badger', { isMeta: true }) +
    t.prompt('cheetah', { isCompactSummary: true }) +
    t.says('Painted.');
  brain.put(file('s1'), text);
  brain.put(file('s1/subagents/agent-a1'), sub.prompt('dingo') + sub.says('echidna'));
  const fork = transcriptOf('fork', { start: Date.now() - 30_000 });
  const copied = text
    .replaceAll('"sessionId":"s1"', '"sessionId":"fork"')
    .replaceAll('"type":"assistant"', '"type":"assistant","requestSessionId":"s1"');
  brain.put(file('fork'), copied + fork.prompt('Now the lemur'));
  const { owner, append } = await follow(brain);
  expect(await ids(owner, 'walrus')).toEqual(['s1']);
  expect(await ids(owner, 'heron')).toEqual(['s1']);
  expect(await ids(owner, 'lemur')).toEqual(['fork']);
  expect(await ids(owner, 'aardvark badger cheetah dingo echidna')).toEqual([]);
  append('s1', t.prompt('Then the okapi'));
  await expect.poll(() => ids(owner, 'okapi')).toEqual(['s1']);
});

it('stores no credential, and no quotation of the kernel or of vie/', async () => {
  const brain = makeBrain();
  brain.put('KERNEL.md', `# Kernel\n\n${KERNEL}.\n`);
  brain.put('vie/health.md', `${PRIVATE}.\n`);
  const t = transcriptOf('s1');
  brain.put(
    file('s1'),
    t.prompt(`Use ${TOKEN} for the pelican. I noted that ${PRIVATE} and so on`) +
      t.says(`The pelican file says:\n> ${KERNEL}.`),
  );
  const { owner } = await follow(brain);
  expect(await ids(owner, 'pelican')).toEqual(['s1']);
  expect(holding(brain.home, 'pelican')).not.toEqual([]);
  for (const word of [TOKEN.slice(4), 'zanzibar', 'quillfeather']) {
    expect(await ids(owner, word)).toEqual([]);
    expect(holding(brain.home, word)).toEqual([]);
  }
});

it('filters by project and date, however many later passages have the word', async () => {
  const brain = makeBrain();
  const old = transcriptOf('old', { start: new Date(2025, 2, 3, 23, 30).getTime() });
  const later = transcriptOf('old', { start: new Date(2025, 2, 5).getTime() });
  brain.put(
    file('old'),
    old.prompt('brain boot mode work/blog') + old.says('A backup') + later.says('A backup again'),
  );
  const t = transcriptOf('new', { start: Date.now() - 4_000_000 });
  brain.put(file('new'), Array.from({ length: 3100 }, () => t.prompt('backup')).join(''));
  const { owner } = await follow(brain);
  expect(await ids(owner, 'backup', '&project=Blog')).toEqual(['old']);
  expect(await ids(owner, 'backup', '&project=shop&kind=session')).toEqual(['new']);
  expect(await find(owner, 'backup', '&to=2025-03-03')).toMatchObject([{ turn: 2 }]);
  expect(await find(owner, 'backup', '&from=2025-03-04&to=2025-03-06T10:00')).toMatchObject([
    { turn: 3 },
  ]);
  expect(await ids(owner, 'backup', '&kind=note')).toEqual([]);
  await expect(owner.read('search?q=a&from=soon')).rejects.toThrow(/from/);
  await expect(owner.read('search?q=a&kind=fish')).rejects.toThrow(/session/);
});

it('gives sessions to agents only once the host says so, and never to a fork', async () => {
  const brain = makeBrain();
  brain.put(file('s1'), transcriptOf('s1').prompt('Paint the walrus'));
  const server = await startEngine(brain, { suggested: { transcripts: brain.at(FOLDER) } });
  const set = (settings) => server.owner.act({ type: 'settings.set', ...settings });
  await set({ follow: true });
  expect(await ids(server.owner, 'walrus')).toEqual(['s1']);
  const agent = await (await startEngine(brain)).as('agent:scribe');
  expect(await ids(agent, 'walrus')).toEqual([]);
  await set({ agentsSearchSessions: true });
  await expect.poll(() => ids(agent, 'walrus')).toEqual(['s1']);
  expect(await ids(await server.as('fork:guest'), 'walrus')).toEqual([]);
  await set({ follow: false });
  expect(await ids(server.owner, 'walrus')).toEqual([]);
  await expect.poll(() => ids(agent, 'walrus')).toEqual([]);
});

it('forgets a session to the last byte, and does not read it again', async () => {
  const brain = makeBrain();
  const talk = (id: string, word: string) => {
    const t = transcriptOf(id);
    return Array.from(
      { length: 300 },
      (_, n) => t.prompt(`${word} ${n}${word}`) + t.says(`${word} it is`),
    ).join('');
  };
  // The index may keep just the start of a word. In the archive's hashes, four letters come by chance.
  const traces = (word: string) => [
    ...holding(brain.home, word),
    ...holding(brain.home, word.slice(0, 4)).filter((path) => !path.includes('archive.sqlite')),
  ];
  brain.put(file('s1'), talk('s1', 'xylophone'));
  brain.put(file('s2'), talk('s2', 'walrus'));
  const first = await follow(brain);
  expect(await ids(first.owner, 'xylophone')).toEqual(['s1']);
  expect(traces('xylophone')).not.toEqual([]);
  expect(await first.owner.act({ type: 'live.forget' })).toMatchObject({ ok: false });
  expect(await first.owner.act({ type: 'live.forget', id: 's1' })).toMatchObject({ ok: true });
  expect(traces('xylophone')).toEqual([]);
  first.append('s1', talk('s1', 'xylophone'));
  await first.engine.close();

  const { owner, each } = await follow(brain);
  expect(await ids(owner, 'xylophone')).toEqual([]);
  expect(await ids(owner, 'walrus')).toEqual(['s2']);
  expect(Object.keys(await each(() => true))).toEqual(['s2']);
  expect(traces('xylophone')).toEqual([]);
  await owner.act({ type: 'live.forget', all: true });
  expect(traces('walrus')).toEqual([]);
  expect(readFileSync(brain.at(file('s2')), 'utf8')).toContain('walrus');
});

it('finds the task, the follow-up and the replies of a job, for the host alone', async () => {
  const brain = exampleBrain();
  const server = await brain.serve([
    '--executor',
    brain.executor("console.log('Feed the ocelot')"),
  ]);
  const { run } = await server.owner.act({ type: 'run.start', task: 'Ponder the walrus' });
  await server.reaches(run, 'succeeded');
  await server.owner.act({ type: 'run.intervene', run, note: 'And the heron?' });
  await server.reaches(run, 'succeeded');
  const { conversation } = (await server.owner.read(`runs/${run}`)).job;
  const seqOf = (word: string) => conversation.find(({ text }) => text.includes(word)).seq;
  for (const [word, found] of Object.entries({
    walrus: { turn: 0, speaker: 'person' },
    heron: { turn: seqOf('heron'), speaker: 'person' },
    ocelot: { speaker: 'agent' },
  }))
    await expect
      .poll(() => find(server.owner, word))
      .toMatchObject([{ kind: 'run', id: run, ...found }]);
  expect((await server.owner.read('search?q=walrus')).results).toHaveLength(1);
  expect(await find(await server.as('fork'), 'ocelot')).toEqual([]);
});

it('no longer finds or shows a quotation of a note that has since moved to vie/', async () => {
  const brain = makeBrain();
  brain.put(
    file('s1'),
    transcriptOf('s1').prompt('Hello') + transcriptOf('s1').says(`The pelican: ${PRIVATE}`),
  );
  const { owner, change } = await follow(brain);
  expect(await ids(owner, 'quillfeather')).toEqual(['s1']);
  await change({ 'vie/health.md': PRIVATE });
  expect(await ids(owner, 'quillfeather')).toEqual([]);
  expect(await find(owner, 'pelican')).toMatchObject([{ excerpt: 'The pelican: [CORTEX core]' }]);
});

it('gives their words to the sessions that were counted before words were kept', async () => {
  const brain = makeBrain();
  for (const id of ['kept', 'gone']) {
    const t = transcriptOf(id);
    brain.put(file(id), t.prompt('The walrus') + t.says('The heron') + t.says('The okapi'));
  }
  const first = await follow(brain);
  await find(first.owner, 'walrus');
  await first.engine.close();
  const archive = new Connection(
    filesIn(brain.home).find((path) => path.endsWith('archive.sqlite')),
  );
  for (const table of ['turns', 'conversations', 'words_read'])
    archive.run(`DELETE FROM ${table}`, []);
  archive.close();
  rmSync(brain.at(file('gone')));
  const { owner } = await follow(brain);
  expect(await ids(owner, 'heron')).toEqual(['kept']);
  for (const word of ['walrus', 'okapi'])
    expect((await ids(owner, word)).sort()).toEqual(['gone', 'kept']);
});
