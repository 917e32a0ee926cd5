import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { say, type Text } from '@/lib/contract/message';

type Charset = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** What a file holds that is not valid in its charset, kept so that a write can put it back. */
export interface Damage {
  /** The first line with such bytes. */
  line: number;
  /** The bytes of each such line, by the text that it is read as. */
  lines: Map<string, Buffer>;
  original: { text: string; bytes: Buffer };
}

export interface Encoding {
  charset: Charset;
  bom: boolean;
  /** Lines end in CR alone. The text has LF in their place. */
  bareCr?: boolean;
  damage?: Damage;
}

interface Decoded {
  text: string;
  encoding: Encoding;
}

export const plainUtf8: Encoding = { charset: 'utf-8', bom: false };

const BOM = '\ufeff';
const REPLACEMENT = '\ufffd';

/** Over bytes read as Latin-1: what has the shape of a UTF-8 character, or else one high byte. */
const HIGH_BYTES =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Accented letters, punctuation and emoji. Windows-1252 text does not spell these by chance. */
const SURELY_UTF8 = /[\xa0-\xff\u2000-\u2bff\u{1f000}-\u{1faff}]/u;

const latin1 = (text: string) => Buffer.from(text, 'latin1');

/** The five bytes that Windows-1252 leaves undefined are read as control characters. */
function fromWindows(bytes: Buffer): string {
  return iconv
    .decode(bytes, 'windows-1252')
    .replaceAll(REPLACEMENT, (_, at: number) => String.fromCharCode(bytes.readUInt8(at)));
}

/** UTF-8, with each stray byte read as Windows-1252, which is where most of them come from. */
function fromUtf8(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(HIGH_BYTES, (found) => {
    const part = latin1(found);
    return isUtf8(part) ? part.toString() : fromWindows(part);
  });
}

/** UTF-16 starts with its BOM, or with two Latin characters. */
function utf16Charset(bytes: Buffer): Charset | undefined {
  if (bytes.length % 2 === 1) return undefined;
  return (['utf-16le', 'utf-16be'] as const).find((charset) =>
    /^(\ufeff|[^\0\u0100-\uffff]{2})/.test(
      iconv.decode(bytes.subarray(0, 4), charset, { stripBOM: false }),
    ),
  );
}

/** Tells UTF-8 with stray bytes in it from a file that is Windows-1252 throughout. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString();
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return (
    text.startsWith(BOM) || SURELY_UTF8.test(text) || count(/[^\0-\x7f\ufffd]/g) > count(/\ufffd/g)
  );
}

function withoutBom(marked: string, charset: Charset): Decoded {
  const bom = marked.startsWith(BOM);
  const encoding = charset === 'utf-8' && !bom ? plainUtf8 : { charset, bom };
  return { text: bom ? marked.slice(1) : marked, encoding };
}

function decodeInvalidUtf8(bytes: Buffer): Decoded {
  const charset = isMostlyUtf8(bytes) ? 'utf-8' : 'windows-1252';
  const read = charset === 'utf-8' ? fromUtf8 : fromWindows;
  const { text, encoding } = withoutBom(read(bytes), charset);
  const lines = new Map<string, Buffer>();
  const sound = new Set<string>();
  let first: number | undefined;
  const rawLines = bytes.toString('latin1', encoding.bom ? 3 : 0).split(/\r\n?|\n/);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!/[^\0-\x7f]/.test(line)) continue;
    const raw = latin1(rawLines[index] ?? '');
    if (iconv.encode(line, charset).equals(raw)) sound.add(line);
    else {
      lines.set(line, raw);
      first ??= index + 1;
    }
  }
  if (first === undefined) return { text, encoding };
  // A sound line that reads like a damaged one must not be given its bytes.
  for (const line of sound) lines.delete(line);
  const damage = { line: first, lines, original: { text, bytes } };
  return { text, encoding: { ...encoding, damage } };
}

function decodeCharset(bytes: Buffer): Decoded | undefined {
  const hasNul = bytes.includes(0);
  if (!hasNul && isUtf8(bytes)) return withoutBom(bytes.toString(), 'utf-8');
  const charset = utf16Charset(bytes);
  if (charset) return withoutBom(iconv.decode(bytes, charset, { stripBOM: false }), charset);
  return hasNul ? undefined : decodeInvalidUtf8(bytes);
}

/** Text without its BOM, and what `encode` needs to give the same bytes back. Undefined if binary. */
export function decode(bytes: Buffer): Decoded | undefined {
  const decoded = decodeCharset(bytes);
  if (!decoded || decoded.text.includes('\n') || !decoded.text.includes('\r')) return decoded;
  return {
    text: decoded.text.replaceAll('\r', '\n'),
    encoding: { ...decoded.encoding, bareCr: true },
  };
}

/**
 * A damaged line keeps its bytes until it is edited. Text that would not read back the same, such
 * as an arrow in Windows-1252, is written as valid UTF-8.
 */
export function encode(content: string, { charset, bom, bareCr, damage }: Encoding): Buffer {
  const text = bareCr ? content.replace(/\r?\n/g, '\r') : content;
  if (text === damage?.original.text) return damage.original.bytes;
  const marked = bom ? BOM + text : text;
  if (!damage && charset !== 'windows-1252') return iconv.encode(marked, charset);
  const pieces = damage ? [bom ? BOM : '', ...text.split(/([\r\n]+)/)] : [marked];
  const bytes = Buffer.concat(
    pieces.map((piece) => damage?.lines.get(piece) ?? iconv.encode(piece, charset)),
  );
  return decodeCharset(bytes)?.text === text ? bytes : Buffer.from(marked);
}

export function encodingName({ charset, bom }: Encoding): Text {
  const name = charset === 'windows-1252' ? 'Windows-1252' : charset.toUpperCase();
  return bom ? say('base.with-a-bom', { name }) : name;
}
