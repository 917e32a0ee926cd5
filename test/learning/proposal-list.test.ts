import { rmSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { openBrain } from '../brain';

function proposal(day: number, pattern: string, file: string, status = 'rejected'): string {
  const at = new Date(Date.UTC(2020, 0, day)).toISOString();
  const decision = `decision: { status: ${status}, note: Not now }`;
  return `proposal: { pattern: ${pattern}, created_at: ${at}, proposes: { file: ${file} } }\n${decision}\n`;
}

const many = Object.fromEntries(
  Array.from({ length: 130 }, (_, day) => [
    `proposals/p-${day}.yml`,
    proposal(day, `Tidy shelf ${day}`, day % 13 ? 'wiki/a.md' : 'KERNEL.md'),
  ]),
);

it('counts the proposals that each viewer sees, as files change and go', async () => {
  const { owner, fork, dir, engine } = await openBrain(many);
  async function expectCounts(client, rejected: number, approved: number) {
    const { counts, page } = await client.read('proposals?status=decided');
    expect(counts).toMatchObject({ rejected, approved });
    expect(page).toMatchObject({ total: rejected + approved, exact: true });
    expect((await client.read('proposals?status=approved')).page.total).toBe(approved);
  }
  await expectCounts(owner, 130, 0);
  await expectCounts(fork, 120, 0);
  writeFileSync(`${dir}/proposals/p-0.yml`, proposal(0, 'Now a note', 'wiki/a.md', 'approved'));
  rmSync(`${dir}/proposals/p-1.yml`);
  await engine.rescan();
  await expectCounts(owner, 128, 1);
  await expectCounts(fork, 119, 1);
});

it('lists a proposal as its own view shows it', async () => {
  const { owner, fork } = await openBrain(many);
  for (const client of [owner, fork]) {
    const [listed] = (await client.read('proposals')).proposals;
    expect(listed).toMatchObject({ id: 'p-129', decision: { note: 'Not now' } });
    expect(await client.read('proposals/p-129')).toMatchObject(listed);
  }
});

it('stops counting what a search finds just past the page', async () => {
  const { owner } = await openBrain(many);
  const pageOf = async (query: string) => (await owner.read(`proposals?${query}`)).page;
  expect(await pageOf('q=tidied')).toMatchObject({ total: 101, exact: false });
  expect(await pageOf('q=tidied&offset=100')).toMatchObject({ total: 130, exact: true });
  expect(await pageOf('q=shelf 12')).toMatchObject({ total: 1, exact: true });
});

it('finds for a fork a name that only begins like a stand-in, and never a stand-in', async () => {
  const { owner, fork } = await openBrain({
    'agents/pro.md': '---\nname: pro\nbrain:\n  scope: personal\n---\n# Pro\n',
    'proposals/first.yml': proposal(1, 'Shorten it', 'wiki/proposal-template.md'),
    'proposals/ask-pro.yml': proposal(2, 'Ask sooner', 'wiki/a.md'),
  });
  const found = async (client, q: string) =>
    (await client.read(`proposals?q=${q}`)).proposals.map(({ id }) => id);
  expect(await found(fork, 'template')).toEqual(['first']);
  expect(await found(fork, 'sooner')).toEqual([expect.stringMatching(/^proposal-/)]);
  // "pro" is the hidden name, and is in the id that stands for it.
  expect(await found(owner, 'pro sooner')).toEqual(['ask-pro']);
  expect(await found(fork, 'pro sooner')).toEqual([]);
});
