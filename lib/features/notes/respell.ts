import { parseDocument } from 'yaml';
import { parseLinks, type Link } from '@/lib/base/markdown/links';
import { blocksOf, findFrontMatter, parseFrontMatter } from '@/lib/base/markdown/markdown';
import { lineEndOf } from '@/lib/base/text/lines';
import { lineStart, lineStop, splice } from '@/lib/base/yaml/splice';
import { folderOf, MARKDOWN_FILE } from '@/lib/brain/paths';

interface Change {
  link: Link;
  target: string;
}

export function relativeTo(note: string, path: string): string {
  const folders = folderOf(note).split('/').filter(Boolean);
  const parts = path.split('/');
  let shared = 0;
  while (shared < parts.length - 1 && folders[shared] === parts[shared]) shared++;
  return '../'.repeat(folders.length - shared) + parts.slice(shared).join('/');
}

const topOf = (path: string) => path.split('/')[0];

/** Ways for a link in `note` to name `path`, which was at `was`. The closest to how it is written comes first. */
export function spellingsOf({ kind, target }: Link, note: string, path: string, was: string) {
  const wanted = MARKDOWN_FILE.test(target) ? path : path.replace(MARKDOWN_FILE, '');
  const relative = relativeTo(note, wanted);
  const dotted = relative.startsWith('../') ? relative : `./${relative}`;
  if (/^\.\//.test(target)) return [dotted];
  if (target.startsWith('/')) return [`/${wanted}`];
  if (kind === 'path' || target.startsWith('../')) return [relative, dotted];
  if (kind !== 'name' || target.startsWith(`${topOf(was)}/`)) return [wanted, dotted];

  const parts = wanted.split('/');
  const bare = target.includes('/') ? [] : parts.slice(-1);
  if (topOf(note) !== topOf(path)) return [...bare, wanted, dotted];
  // An editor may have `wiki/` open as its vault, where no path starts with `wiki/`.
  return [...bare, ...(parts.length > 2 ? [parts.slice(1).join('/')] : []), dotted, wanted];
}

function percentEncoded(sign: string): string {
  const encoded = encodeURIComponent(sign);
  return encoded === sign ? `%${sign.charCodeAt(0).toString(16).toUpperCase()}` : encoded;
}

/** The target as it must be written at this link's place. */
function written({ link, target }: Change): string {
  const unsafe = link.isHtml ? /[\s%#()<>[\]`|"'=]|&(?=\w+;)/g : /[\s%#()<>[\]`|"]|&(?=\w+;)/g;
  const spelled = link.kind === 'path' ? target.replace(unsafe, percentEncoded) : target;
  if (link.scalar?.style === 'single') return spelled.replaceAll("'", "''");
  return link.scalar?.style === 'double' ? spelled.replaceAll('"', '\\"') : spelled;
}

function yamlErrorsIn(text: string): number {
  return parseDocument(findFrontMatter(text)?.yaml ?? '').errors.length;
}

/** Whether the new text has the same links as the old one, but for the changes. */
function readsBack(before: string, after: string, changes: Change[]): boolean {
  const targets = new Map(changes.map(({ link, target }) => [link.start, target]));
  const wanted = parseLinks(before).map(({ start, target }) => targets.get(start) ?? target);
  const found = parseLinks(after).map(({ target }) => target);
  return wanted.join('\n') === found.join('\n');
}

/** Where the label of `[label]: address` is spelled. The address may be a URL, which is no `Link`. */
function definitionOf(text: string, label: string): { start: number; end: number } | undefined {
  const opening = `[${label}]:`.toLowerCase();
  if (!text.includes(']:')) return undefined;
  const block = blocksOf(text).find(
    ({ kind, start, end }) =>
      kind === 'definition' && text.slice(start, end).toLowerCase().includes(opening),
  );
  if (!block) return undefined;
  const start = text.indexOf('[', block.start) + 1;
  return { start, end: start + label.length };
}

/** Foam and others follow `[[tags]]` with `[tags]: tags.md`, so that it is a link on GitHub too. */
function withLabel(text: string, was: string, now: string): string {
  const label = definitionOf(text, was);
  if (!label || definitionOf(text, now)) return text;
  const renamed = splice(text, label.start, label.end, now);
  if (!renamed.toLowerCase().includes(`[${was.toLowerCase()}]`)) return renamed;
  // Another link still uses the old label.
  const start = lineStart(text, label.start);
  const line = text.slice(start, lineStop(text, label.start)).trimEnd();
  return splice(renamed, start, start, line + lineEndOf(text));
}

function withChanges(before: string, changes: Change[]): string | undefined {
  if (changes.length === 0) return before;
  const { bodyStart } = parseFrontMatter(before);
  const labels = new Map<string, string>();
  let text = '';
  let at = 0;
  for (const change of changes) {
    const { kind, start, end } = change.link;
    text += before.slice(at, start) + written(change);
    at = end;
    if (kind !== 'name') continue;
    const [rest = ''] = before.slice(end, end + 500).split(']]');
    labels.set(before.slice(start, end) + rest, change.target + rest);
  }
  text += before.slice(at);
  const touchesYaml = changes.some(({ link }) => link.start < bodyStart);
  if (touchesYaml && yamlErrorsIn(text) > yamlErrorsIn(before)) return undefined;
  if (!readsBack(before, text, changes)) return undefined;
  return [...labels].reduce((each, [was, now]) => withLabel(each, was, now), text);
}

/** The text with new targets in its links. Front matter that they would spoil is left as it is. */
export function respelled(before: string, changes: Change[]) {
  const text = withChanges(before, changes);
  if (text !== undefined) return { text, isComplete: true };
  const { bodyStart } = parseFrontMatter(before);
  const inBody = changes.filter(({ link }) => link.start >= bodyStart);
  return { text: withChanges(before, inBody) ?? before, isComplete: false };
}
