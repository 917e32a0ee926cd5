import type { LinkKind } from '@/lib/contract/views/files';

export interface Address {
  /** The path or the name, decoded. Empty for a heading of the same note. */
  target: string;
  heading: string | undefined;
  /** How many characters spell the target. */
  length: number;
}

export const WIKI_LINK = /\[\[([^[\]\n]{1,500})\]\]/g;

function decoded(text: string): string {
  const plain = text.replace(/\\([!-/:-@[-`{-~])/g, '$1');
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** What a link points at. Undefined for a URL, and for code that is no path. */
export function addressOf(kind: LinkKind, written: string): Address | undefined {
  const address = kind === 'name' ? written.replace(/\\?\|.*/, '') : written;
  const [spelled = '', ...headings] = address.split('#');
  const read = kind === 'path' ? decoded : (text: string) => text.trim();
  if (kind !== 'name' && /^([a-z][a-z\d+.-]*:|\/\/)/i.test(spelled)) return undefined;
  if (kind === 'code' && !/[^/]\.\w{1,8}$/.test(spelled)) return undefined;
  const heading = headings.at(-1);
  return { target: read(spelled), heading: heading && read(heading), length: spelled.length };
}
