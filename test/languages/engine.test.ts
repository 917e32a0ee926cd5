import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { parseInput } from '@/lib/contract/parse';
import { startWebServer } from '@/server/web/web-server';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { makeBrain, openBrain, startEngine } from '../brain';

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const routing = 'routes:\n  - from: debug\n    to: review\n    enabled: false\n';
const closeRoute = { path: 'profil/routing.yml', content: routing, dryRun: true };

async function writeIn(lang: string, { client }, request) {
  const call = { name: 'brain_write', arguments: request, _meta: { lang } };
  return (await client.callTool(call)).structuredContent;
}

it('words a view in the language of its URI', async () => {
  const { owner } = await openBrain({ 'locks/a.lock': 'holder: sess-1\n' });
  const diagnostic = async (uri: string) => (await owner.read(uri)).diagnostics[0].message;
  expect(await diagnostic('state?lang=fr')).toMatch(/^Ce verrou ne nomme aucun fichier/);
  expect(await diagnostic('state')).toMatch(/^This lock names no file/);
  expect((await owner.attempt('agents/nobody?lang=fr')).message).toMatch(/^Aucun agent de ce nom/);
  expect((await owner.attempt('agents/nobody')).message).toMatch(/^No such agent/);
});

it("words a tool's answer in the language of its _meta", async () => {
  const { owner } = await openBrain();
  const effect = ({ effects }) => effects[0].text;
  expect(effect(await writeIn('fr', owner, closeRoute))).toBe(
    'debug ne peut rien envoyer à review',
  );
  expect(effect(await owner.write(closeRoute))).toBe('debug can send nothing to review');
  expect((await writeIn('fr', owner, { path: 7, content: '' })).message).toBe(
    'path\u00a0: Type incorrect\u00a0: string attendu, number reçu. Corrigez et réessayez.',
  );
});

it('words a stored summary in either language, after a restart too', async () => {
  const brain = makeBrain();
  const first = await startEngine(brain);
  await first.owner.write({ path: 'wiki/guide.md', content: '# Guide\n' });
  await first.engine.close();
  const { owner } = await startEngine(brain);
  const summary = async (uri: string) => (await owner.read(uri)).changes[0].summary;
  expect(await summary('history?lang=fr')).toBe('wiki/guide.md modifié');
  expect(await summary('history')).toBe('Edited wiki/guide.md');
});

it('masks a credential that a French message quotes', async () => {
  const { owner } = await openBrain({ 'locks/a.lock': 'holder: sess-1\n' });
  const { message } = await writeIn('fr', owner, {
    path: `wiki/${TOKEN}.md`,
    content: '',
    revision: 'old',
  });
  expect(message).toMatch(/masked-1.* a été supprimé/);
  expect(message).not.toContain(TOKEN);
});

it('answers /api/write in English unless ?lang= asks, and refuses an unknown language', async () => {
  const { engine, owner } = await openBrain();
  const server = await startWebServer({
    host: '127.0.0.1',
    port: 0,
    pages: { handle: async () => {} },
    credentials: () => [{ token: 'owner', principal: { kind: 'owner' } }],
    attach: engine.attach,
    async connect(principal) {
      const [near, far] = InMemoryTransport.createLinkedPair();
      await engine.attach(principal, far);
      return near;
    },
  });
  onTestFinished(() => server.close());
  async function post(query: string, body: unknown) {
    const response = await fetch(`http://127.0.0.1:${server.port}/api/write${query}`, {
      method: 'POST',
      headers: {
        authorization: 'Bearer owner',
        'content-type': 'application/json',
        'accept-language': 'fr',
      },
      body: JSON.stringify(body),
    });
    return (await response.json()).message;
  }
  const kernel = { path: 'KERNEL.md', content: '' };
  expect(await post('?lang=fr', kernel)).toMatch(/^KERNEL.md est un fichier du kernel/);
  expect(await post('', kernel)).toMatch(/^KERNEL.md is a kernel file/);
  expect(await post('?lang=fr', [])).toMatch(/^Envoyez un objet JSON/);

  const unknown = /^Cosmos has no language called "xx"/;
  expect(await post('?lang=xx', kernel)).toMatch(unknown);
  expect((await owner.attempt('state?lang=xx')).message).toMatch(unknown);
  expect((await writeIn('xx', owner, kernel)).message).toMatch(unknown);
});

it.each([
  [z.string(), null],
  [z.number(), NaN],
  [z.literal(1), 2],
  [z.enum(['a', 'b']), 'c'],
  [z.string().max(1), 'ab'],
  [z.array(z.string()).min(1), []],
  [z.number().positive(), 0],
  [z.string().regex(/a/), 'b'],
  [z.strictObject({}), { a: 1, b: 2 }],
  [z.union([z.string(), z.number()]), true],
  [z.discriminatedUnion('type', [z.object({ type: z.literal('a') })]), { type: 'b' }],
])("keeps zod's own English for mistake %#", (schema, input) => {
  expect(() => parseInput(schema, input)).toThrow(schema.safeParse(input).error.issues[0].message);
});
