import { utimesSync } from 'node:fs';
import { expect, it } from 'vitest';
import { encode } from '@/lib/base/text/encoding';
import { openBrain } from '../brain';
import { fullBrain, NOON, readEverything } from './full-brain';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const tabs = (text) => text.replace(/^( {2})+(?=\S)/gm, (run) => '\t'.repeat(run.length / 2));
const isYaml = (path) => /\.(yml|lock)$/.test(path);

const forms = {
  'a BOM': { save: (text) => `\ufeff${text}` },
  CRLF: { save: crlf },
  'CR alone': { save: (text) => text.replaceAll('\n', '\r') },
  'mixed line ends': { save: (text) => text.replace(/\n([^\n]*\n)/g, '\r\n$1') },
  'UTF-16 from PowerShell': { save: (text) => utf16(`\ufeff${crlf(text)}`) },
  'big-endian UTF-16': { save: (text) => utf16(`\ufeff${text}`).swap16() },
  'UTF-16 with no BOM': { save: utf16 },
  'Windows-1252': { save: (text) => encode(crlf(text), { charset: 'windows-1252', bom: false }) },
  'the .yaml extension': { rename: (path) => path.replace(/\.yml$/, '.yaml') },
  'trailing spaces': { save: (text) => text.replace(/(?<=\S)$/gm, '  ') },
  'no final newline': { save: (text) => text.trimEnd() },
  'a leading ---': { save: (text, path) => (isYaml(path) ? `---\n${text}` : text) },
  'a leading blank line': { save: (text) => `\n${text}` },
};

/** What depends on the bytes by its nature. */
const MEASURES =
  /bytes|tokens|percent|revision|lines?$|^(start|end)$|score|saving|modifiedAt|updatedAt/i;

/** The views without those measures, and with white space and extensions in one spelling. */
function meaningOf(views) {
  const json = JSON.stringify(views, (key, value) => {
    if (MEASURES.test(key) || (/^L\d/.test(key) && typeof value === 'number')) return undefined;
    // The journal tells how many files were saved with other bytes.
    if (value?.id === 'change:disk') return undefined;
    if (typeof value !== 'string') return value;
    return value
      .replaceAll('.yaml', '.yml')
      .replace(/(?<=^\w+:)[\da-f]{16}$|(?<=its line )\d+/, '')
      .replace(/^\s*---\s/, '')
      .replace(/\s+/g, ' ')
      .trim();
  });
  return JSON.parse(json);
}

async function viewsOf({ save = (text) => text, rename = (path) => path }) {
  const brain = await openBrain({}, { now: () => NOON });
  for (const [path, text] of Object.entries(fullBrain)) {
    brain.put(path, null);
    brain.put(rename(path), save(text, path));
    utimesSync(brain.at(rename(path)), NOON / 1000, NOON / 1000);
  }
  await brain.engine.rescan();
  const [owner, fork] = [await readEverything(brain.owner), await readEverything(brain.fork)];
  return meaningOf({ owner, fork });
}

let cleanOnce;
const cleanViews = () => (cleanOnce ??= viewsOf({}));

it('has a reader at work behind every file of the clean brain', async () => {
  const { owner } = await cleanViews();
  const shown = JSON.stringify(owner);
  for (const text of ['café’s', 'Répétition', 'Sweep', 'Déjà vu', 'Fridays', 'retired'])
    expect(shown).toContain(text);
  expect(owner.state).toMatchObject({ claims: [{ id: 'sess-a' }], locks: [{}] });
  expect(owner['runs/earlier']).toMatchObject({ status: 'failed' });
  expect(owner['proposals/idea'].code).toBeUndefined();
});

it.each(Object.entries(forms))('reads every type of file saved with %s', async (_name, form) => {
  expect(await viewsOf(form)).toEqual(await cleanViews());
});

it('reads tabs as indentation, and says that YAML forbids them', async () => {
  const [tabbed, clean] = [await viewsOf({ save: tabs }), await cleanViews()];
  const known = new Set(clean.owner.health.findings.map(({ message }) => message));
  const added = tabbed.owner.health.findings.filter(({ message }) => !known.has(message));
  expect(added.length).toBeGreaterThan(10);
  for (const { message } of added) expect(message).toContain('tabs');

  const withoutRemarks = (views) =>
    JSON.parse(JSON.stringify(views), (key, value) =>
      /^(health|diagnostics|problems|warnings)$/.test(key) ? undefined : value,
    );
  expect(withoutRemarks(tabbed)).toEqual(withoutRemarks(clean));
});
