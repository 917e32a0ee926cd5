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
