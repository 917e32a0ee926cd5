import { expect, it } from 'vitest';
import { openBrain } from '../brain';
import { chain, openWorkflow } from '../workflow';

const always = (lines: number) => `---\ncontext_tier: always\n---\n${'x\n'.repeat(lines)}`;

it('words a finding in French, under the id that it has in English', async () => {
  const { owner } = await openBrain({ 'wiki/a.md': always(2100) });
  const [english] = (await owner.read('health?code=always_loaded')).findings;
  const { findings, groups } = await owner.read('health?code=always_loaded&lang=fr');
  expect(english.message).toContain('past the limit of 2,000');
  expect(findings).toMatchObject([
    { id: english.id, message: expect.stringContaining('au-delà de la limite de 2\u202f000') },
  ]);
  expect(groups[0].title).toBe('Trop de lignes chargées dans chaque session');
});

it('reads a stored briefing in French, and one without codes as it was stored', async () => {
  const flow = await openWorkflow(chain({}));
  await flow.start();
  await flow.finish();
  await flow.owner.act({ type: 'briefing.create' });
  await flow.restart();
  const opening = async (view) => (await flow.owner.read(view)).briefings[0].sections[0];
  const english = await opening('briefings');
  expect(english.lines).toContain('1 run of flow succeeded.');
  expect(await opening('briefings?lang=fr')).toMatchObject({
    title: 'Depuis le dernier briefing',
    lines: expect.arrayContaining(['1 run de flow a réussi.']),
  });

  const { title, lines } = english;
  const released = { version: 1, type: 'made', id: 'old', user: 'owner', at: 2, since: 1 };
  const line = { ...released, scheduled: false, forFork: false, sections: [{ title, lines }] };
  const { owner } = await openBrain({
    'ambient/ledger/briefings.jsonl': `${JSON.stringify(line)}\n`,
  });
  expect((await owner.read('briefings?lang=fr')).briefings).toMatchObject([
    { sections: [{ title, lines }] },
  ]);
});

it('reads what the scribe proposed in French, from a file in English', async () => {
  const flow = await openWorkflow(chain({}), {
    'ambient/config.yml': 'agents: { pattern-scribe: true }\n',
  });
  await flow.owner.act({ type: 'scribe.set', error: 1 });
  await flow.start();
  await flow.signal(await flow.claim(), 'ERROR', { context: 'Port busy' });
  const [id] = (await flow.owner.act({ type: 'scribe.scan' })).proposals;
  expect(flow.text(`proposals/${id}.yml`)).toContain('observed: "Seen in 1 run."');
  expect(await flow.owner.read(`proposals/${id}?lang=fr`)).toMatchObject({
    pattern: expect.stringContaining('flow ne cesse d’échouer'),
    observed: 'Vu dans 1 run.',
  });
});
