import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decode, encode } from './encoding';

const text = 'name: café – œuf\r\n';

it.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${text}`)],
  ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 LE with no BOM', Buffer.from(text, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('name: caf\xe9 \x96 \x9cuf\r\n', 'latin1')],
])('reads %s and writes the same bytes back', (_name, bytes) => {
  const decoded = decode(bytes);
  expect(decoded.text).toBe(text);
  expect(encode(decoded.text, decoded.encoding)).toEqual(bytes);
});

it('does not take an image for text', () => {
  expect(decode(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0]))).toBeUndefined();
});

it('reads lines that end in CR alone, and writes them back so', () => {
  const { text, encoding } = decode(Buffer.from('a\rb\r'));
  expect([text, String(encode(text, encoding))]).toEqual(['a\nb\n', 'a\rb\r']);
});

it.each([
  ['a Latin-1 byte in UTF-8', '\xc3\x89t\xc3\xa9\ncaf\xe9', 'Été\ncafé', 2],
  ['more stray bytes than UTF-8', '\xe9\xe9\xe9 \xc3\xa9', 'ééé é', 1],
  ['a stray byte after a BOM', '\xef\xbb\xbfa\r\n\xe9', 'a\r\né', 2],
  ['a stray byte in Cyrillic', '\xd0\xb4\xd0\xb0\n\xe9', 'да\né', 2],
  ['a byte that Windows-1252 lacks', '\xe9\n\x81', 'é\n\x81', 2],
  [
    'Windows-1252 that spells UTF-8 by chance',
    '\xab\xa0caf\xe9\xa0\xbb',
    '«\xa0café\xa0»',
    undefined,
  ],
])('reads %s, and keeps its bytes when a line is added', (_name, raw, read, line) => {
  const { text, encoding } = decode(Buffer.from(raw, 'latin1'));
  expect([text, encoding.damage?.line]).toEqual([read, line]);
  expect(encode(`${text}\nmore`, encoding).toString('latin1')).toBe(`${raw}\nmore`);
});

it('gives back any bytes that it reads', () => {
  const byte = fc.constantFrom(
    0,
    10,
    13,
    0x61,
    0x81,
    0xa9,
    0xbb,
    0xbf,
    0xc3,
    0xd8,
    0xe9,
    0xef,
    0xfe,
    0xff,
  );
  const start = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  fc.assert(
    fc.property(start, fc.array(byte), (head, rest) => {
      const bytes = Buffer.from([...head, ...rest]);
      const decoded = decode(bytes);
      fc.pre(decoded !== undefined);
      expect(encode(decoded.text, decoded.encoding)).toEqual(bytes);
    }),
    { seed: 11, numRuns: 3000 },
  );
});
