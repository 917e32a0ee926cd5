import { readFileSync } from 'node:fs';
import compile from '@eloqnt/icu-minify/compile';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { listLanguages } from '@/scripts/inline-messages.js';
import { findProse } from './find-prose';
import { findAll, isMessageCall, parse, placeOf, ROOT, sourceFiles } from './sources';

const read = (language: string): Record<string, string> =>
  JSON.parse(readFileSync(`${ROOT}/languages/${language}.json`, 'utf8'));

/** The names of the values and tags in a compiled message, where `[name, …]` is one. */
function namesIn(part: unknown): string[] {
  if (!Array.isArray(part)) return [];
  return part.flatMap((node) => {
    if (!Array.isArray(node)) return [];
    const [name, type, branches] = node;
    if (typeof type !== 'number' || type === 0) return [name, ...namesIn(node.slice(1))];
    return [name, ...Object.values(branches ?? {}).flatMap(namesIn)];
  });
}

const valuesOf = (message: string) => [...new Set(namesIn(compile(message)))].sort();

/** It prints English. The files that it leaves out answer the pages too. */
const COMMAND_LINE =
  /^server\/cli\/(?!connect\/|agent-keys|credential-store|manage-links|private-file|setup-checks)/;

const english = read('en');
const files = sourceFiles();
const calls = files.flatMap((file) => findAll<ts.CallExpression>(file, isMessageCall));
const codeOf = ({ arguments: [code] }: ts.CallExpression) =>
  code && ts.isStringLiteral(code) ? code.text : undefined;

describe.each(listLanguages().slice(1))('languages/%s.json', (language) => {
  const messages = read(language);

  it('translates every message, and no other', () => {
    expect(Object.keys(messages).filter((code) => messages[code])).toEqual(Object.keys(english));
  });

  it('uses the values and tags that the English does', () => {
    const differs = (code: string) =>
      valuesOf(messages[code] ?? '').join() !== valuesOf(english[code]).join();
    expect(Object.keys(english).filter(differs)).toEqual([]);
  });
});

describe('the code', () => {
  it('names each message by a literal, and uses them all', () => {
    expect(calls.filter((call) => !codeOf(call)).map(placeOf)).toEqual([]);
    const used = new Set(calls.map(codeOf));
    expect(Object.keys(english).filter((code) => !used.has(code))).toEqual([]);
  });

  it('gives each message its values', () => {
    const wrong = calls.filter((call) => {
      const values = call.arguments[1];
      const given = values && ts.isObjectLiteralExpression(values) ? values.properties : [];
      const names = given.map(({ name }) => name?.getText()).sort();
      return names.join() !== valuesOf(english[codeOf(call) ?? ''] ?? '').join();
    });
    expect(wrong.map(placeOf)).toEqual([]);
  });

  it('has no text outside the catalogues', () => {
    const found = files.filter(({ fileName }) => !COMMAND_LINE.test(fileName)).flatMap(findProse);
    expect(found.map((node) => `${placeOf(node)} ${node.getText().trim()}`)).toEqual([]);
  });

  it.each([
    ['<p>No claims</p>', 1],
    ['<Button label="close" />', 1],
    ["<p>{on ? 'on' : 'off'}</p>", 2],
    ["new Refusal('invalid', `${path} was deleted.`)", 1],
    ['<p className="flex items-center gap-2">{t(\'claims.none\')}</p>', 0],
    ['<code>git status</code>', 0],
    ["const feature = { views: { graph: ['Agents and routes.', graphView] } };", 0],
    ["const page = { tabs: { graph: ['Agents and routes.', graphView] } };", 1],
    ["readTool({ description: 'Lists the agents.' })", 0],
    ["addCard({ description: 'Lists the agents.' })", 1],
    ["// In English: a model reads it.\nconst prompt = 'Do the task.';", 0],
  ])('is searched for text: %s has %i', (source, count) => {
    expect(findProse(parse('sample.tsx', source))).toHaveLength(count);
  });
});
