export interface Encoding {
  charset: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
  bom: boolean;
  /** Lines end in CR alone. The text has LF in their place. */
  bareCr?: boolean;
}

export const plainUtf8: Encoding = { charset: 'utf-8', bom: false };

const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

/** Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. Node decodes the two alike. */
const WINDOWS_BLOCK = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function utf16Charset(bytes: Buffer): Encoding['charset'] | undefined {
  if (bytes.length % 2 === 1) return undefined;
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0)) {
    return 'utf-16le';
  }
  if ((first === 0xfe && second === 0xff) || (second && fourth && first === 0 && third === 0)) {
    return 'utf-16be';
  }
  return undefined;
}

type Decoded = { text: string; encoding: Encoding } | undefined;

/** Text without its BOM, and what `encode` needs to give the same bytes back. Undefined if binary. */
export function decode(bytes: Buffer): Decoded {
  const decoded = decodeCharset(bytes);
  if (!decoded || decoded.text.includes('\n') || !decoded.text.includes('\r')) return decoded;
  return {
    text: decoded.text.replaceAll('\r', '\n'),
    encoding: { ...decoded.encoding, bareCr: true },
  };
}

function decodeCharset(bytes: Buffer): Decoded {
  const charset = utf16Charset(bytes);
  if (charset) {
    const text = (charset === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString('utf16le');
    const bom = text.startsWith('\ufeff');
    return { text: bom ? text.slice(1) : text, encoding: { charset, bom } };
  }
  if (bytes.includes(0)) return undefined;
  const bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  try {
    return {
      text: strictUtf8.decode(bytes),
      encoding: bom ? { charset: 'utf-8', bom } : plainUtf8,
    };
  } catch {
    const text = bytes
      .toString('latin1', bom ? 3 : 0)
      .replace(/[\x80-\x9f]/g, (char) => WINDOWS_BLOCK.charAt(char.charCodeAt(0) - 0x80));
    return { text, encoding: { charset: 'windows-1252', bom } };
  }
}

/** Text that Windows-1252 cannot hold is written as UTF-8 rather than damaged. */
export function encode(content: string, { charset, bom, bareCr }: Encoding): Buffer {
  const text = bareCr ? content.replace(/\r?\n/g, '\r') : content;
  const marked = bom ? `\ufeff${text}` : text;
  if (charset === 'utf-16le') return Buffer.from(marked, 'utf16le');
  if (charset === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
  if (charset === 'windows-1252') {
    const narrow = text.replace(/[\u0100-\uffff]/g, (char) =>
      WINDOWS_BLOCK.includes(char) ? String.fromCharCode(0x80 + WINDOWS_BLOCK.indexOf(char)) : char,
    );
    if (!/[\u0100-\uffff]/.test(narrow)) {
      return Buffer.from(bom ? `\xef\xbb\xbf${narrow}` : narrow, 'latin1');
    }
  }
  return Buffer.from(marked);
}
