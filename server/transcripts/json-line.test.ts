import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonLine, type Value } from './json-line';

const SEEDED = { seed: 14, numRuns: 2000 };
const NAMES = ['a', 'type', 'ephemeral_5m_input_tokens', 'clé'] as const;
const OTHERS = ['', 'b', 'types', 'ephemeral_1h_input_tokens', '"type"'];
const json = new JsonLine(NAMES);
const scan = (line: string | Buffer) => json.scan(Buffer.from(line));

/** Pieces that look like the JSON around them, and that move an escape across the scanner's blocks. */
const PIECES = [
  ...['"', '\\', '\\\\\\', '\\'.repeat(16), ':', '"}]},"type":"', '{', ']', ',', '/', '\\u0041'],
  ...[
    '\n',
    ' \t',
    'n',
    '\0',
    '\u007f',
    'é',
    '😀',
    '\ud83d',
    'x',
    'word ',
    'x'.repeat(29),
    'x'.repeat(230),
  ],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((all) => all.join(''));
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    text,
    fc.oneof(fc.integer(), fc.double({ noDefaultInfinity: true, noNaN: true })),
    fc.constantFrom(true, false, null),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('object'),
  ),
  object: fc.dictionary(fc.constantFrom(...NAMES, ...OTHERS), tie('value'), { maxKeys: 5 }),
}));
const line = fc
  .tuple(object, fc.constantFrom('', ' ', '\t'), fc.constantFrom('', '\r'))
  .map(([value, gap, end]) => JSON.stringify(value, null, gap).replaceAll('\n', gap) + end);

function expectToRead(value: Value, parsed: unknown): void {
  const isText = typeof parsed === 'string';
  const isObject = typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed);
  const items: unknown[] = Array.isArray(parsed) ? parsed : [];
  expect([
    json.whole(value),
    json.text(value),
    json.size(value),
    json.later(value)?.(),
    json.count(value),
    json.isTrue(value),
    json.isObject(value),
    json.items(value).length,
  ]).toEqual([
    parsed,
    isText ? parsed : undefined,
    isText ? Buffer.byteLength(JSON.stringify(parsed)) - 2 : 0,
    isText && /[^ \t\r\n]/.test(parsed) ? parsed : undefined,
    typeof parsed === 'number' && parsed > 0 ? parsed : 0,
    parsed === true,
    isObject,
    items.length,
  ]);
  json.items(value).forEach((item, index) => expectToRead(item, items[index]));
  for (const name of NAMES) {
    const member = json.member(value, json.keys[name]);
    if (isObject && name in parsed) expectToRead(member, Reflect.get(parsed, name));
    else expect(member).toBe(0);
  }
}

describe('a line of JSON', () => {
  it('reads as JSON.parse reads it, whatever its order, spacing and escapes', () => {
    fc.assert(
      fc.property(line, (each) => expectToRead(scan(each), JSON.parse(each))),
      SEEDED,
    );
  });

  it('is not there when it is cut short, though the whole line was scanned just before', () => {
    fc.assert(
      fc.property(line, (each) => {
        const whole = Buffer.from(each.trim());
        expect(scan(whole)).not.toBe(0);
        const cuts = Array.from(whole, (_byte, length) => scan(whole.subarray(0, length)));
        expect(cuts.filter(Boolean)).toEqual([]);
      }),
      { ...SEEDED, numRuns: 300 },
    );
  });

  it('is not there when a torn record has the next one written after it', () => {
    const record = '{"type":"user","a":[{"b":12,"a":"Fix \\"it\\"."},null],"b":true}';
    expect(scan(record)).not.toBe(0);
    for (let length = 1; length <= record.length; length++)
      expect(scan(record.slice(0, length) + record), record.slice(0, length)).toBe(0);
  });

  it('is not there when a crash has left zeros anywhere in it', () => {
    const record =
      '{"type":"user","a":[{"b":12,"a":"Fix \\"it\\", \\\\ and more, past a block."}]}';
    expect(scan(record)).not.toBe(0);
    for (let from = 0; from < record.length; from++)
      for (let to = from + 2; to <= record.length; to++)
        expect(scan(Buffer.from(record).fill(0, from, to)), `${from} to ${to}`).toBe(0);
  });

  it('takes the last of two members with one key, and ignores a byte order mark', () => {
    expectToRead(scan('\uFEFF{"a":1,"a":"two"}'), { a: 'two' });
  });

  it('loses only the text that has a wrong escape or a wrong byte', () => {
    const record = scan(Buffer.from('{"a":"\\q","type":"été"}', 'latin1'));
    expect(json.text(json.member(record, json.keys.a))).toBeUndefined();
    expect(json.text(json.member(record, json.keys.type))).toBe('\uFFFDt\uFFFD');
  });

  it('tells apart texts that differ in one character, however many came before', () => {
    const ids = Array.from({ length: 20_000 }, (_each, index) => `msg_${1e15 + index}_0123456789`);
    const read = (id: string) => json.text(json.member(scan(`{"a":"${id}"}`), json.keys.a));
    expect([...ids, ...ids].map(read)).toEqual([...ids, ...ids]);
    const identities = [...ids, ...ids].map((id) => json.identity(scan(`"${id}"`)));
    expect(new Set(identities).size).toBe(ids.length);
  });

  it('gives an id the identity that stored indexes have for it, and a long text none', () => {
    expect(json.identity(scan('"msg_01"'))).toBe(-1871237942234132);
    expect(json.identity(scan(`"${'x'.repeat(200)}"`))).toBeUndefined();
  });

  it('keeps a text for later, when other lines have been scanned', () => {
    const later = json.later(scan('"Déjà\\nvu"'));
    scan('"Something else"');
    expect(later?.()).toBe('Déjà\nvu');
  });

  it('reads a time as Date.parse does', () => {
    const iso = fc
      .date({ noInvalidDate: true, min: new Date(0), max: new Date('2200') })
      .map((at) => at.toISOString());
    const times = fc.oneof(
      iso,
      iso.map((each) => each.replace(/\.\d+Z/, '+0100')),
      iso.map((each) => each.replace(/\d(?=\.)/, 'x')),
      fc.constant('soon'),
    );
    fc.assert(
      fc.property(times, (time) => {
        expect(json.time(scan(`"${time}"`))).toBe(Date.parse(time));
      }),
      SEEDED,
    );
  });

  it('takes 16 MiB, and millions of values under a key that is not wanted', () => {
    const size = 16 * 1024 * 1024 - '{"a":""}'.length;
    expect(json.size(json.member(scan(`{"a":"${'\\'.repeat(size)}"}`), json.keys.a))).toBe(size);
    const record = scan(`{"b":[${'0,'.repeat(3e6)}0],"a":7}`);
    expect(json.count(json.member(record, json.keys.a))).toBe(7);
  });

  it('is not there past 1,000 levels or 170,000 wanted values, and the next line is read', () => {
    const nested = (depth: number) => scan('['.repeat(depth) + ']'.repeat(depth));
    const long = (length: number) => scan(`[${'0,'.repeat(length - 1)}0]`);
    expect([nested(1001), nested(1e6), long(180_000)]).toEqual([0, 0, 0]);
    expect(json.items(nested(1000))).toHaveLength(1);
    expect(json.items(long(170_000))).toHaveLength(170_000);
  });
});
