import type { Patch } from '@/lib/contract/patch';
import { diffFields, diffItems } from './diff';

/** JSON that is cut up but not parsed: an object into its fields, an array into its items' texts. */
export interface Outline {
  text: string;
  fields?: Map<string, Outline>;
  items?: string[];
}

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\,[]{}',
  (sign) => sign.charCodeAt(0),
);

const parse = (text: string): unknown => JSON.parse(text);

function closingQuote(json: string, opening: number): number {
  for (let at = json.indexOf('"', opening + 1); at >= 0; at = json.indexOf('"', at + 1)) {
    let escapes = 0;
    while (json.charCodeAt(at - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return at;
  }
  return json.length;
}

function valueAt(json: string, start: number): string {
  let at = start;
  for (let depth = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(json, at);
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) depth++;
    else if (
      code === CLOSE_ARRAY || code === CLOSE_OBJECT ? depth-- === 0 : code === COMMA && !depth
    )
      break;
  }
  return json.slice(start, at);
}

/** Outlines the value at `start` of a text from `JSON.stringify`, which has no spaces to skip. */
export function outlineJson(json: string, start = 0): Outline {
  let at = start + 1;
  if (json[start] === '[') {
    const items: string[] = [];
    while (at < json.length && json[at] !== ']') {
      const item = valueAt(json, at);
      items.push(item);
      at += item.length;
      if (json[at] !== ']') at++;
    }
    return { text: json.slice(start, at + 1), items };
  }
  if (json[start] !== '{') return { text: valueAt(json, start) };
  const fields = new Map<string, Outline>();
  while (at < json.length && json[at] !== '}') {
    const colon = closingQuote(json, at) + 1;
    const field = outlineJson(json, colon + 1);
    fields.set(parse(json.slice(at, colon)) as string, field);
    at = colon + 1 + field.text.length;
    if (json[at] !== '}') at++;
  }
  return { text: json.slice(start, at + 1), fields };
}

/** The patch that `diffJson` gives, for which only the parts whose text differs are parsed. */
export function diffOutlines(before: Outline | undefined, after: Outline): Patch | undefined {
  if (!before) return { to: parse(after.text) };
  if (before.text === after.text) return undefined;
  if (before.items && after.items) return diffItems(before.items, after.items, parse);
  const [old, fresh] = [before.fields, after.fields];
  if (!old || !fresh) return { to: parse(after.text) };
  return diffFields([...old.keys()], [...fresh.keys()], (key) =>
    diffOutlines(old.get(key), fresh.get(key) as Outline),
  );
}
