import { localDay } from '@/lib/base/local-day';
import { editFrontMatter } from '@/lib/base/markdown/edit-front-matter';
import { parseFrontMatter, parseSections, proseLines } from '@/lib/base/markdown/markdown';
import { lineEndOf, splitLines, truncate } from '@/lib/base/text/lines';
import { setValues } from '@/lib/base/yaml/edit';
import { textAt } from '@/lib/base/yaml/tree';
import { perFile } from '@/lib/brain/derive';
import { documentOf, sectionsOf } from '@/lib/brain/documents';
import { plainWords } from './prose';

const LONGEST_SUMMARY = 500;
const LONGEST_STATE = 4000;
const STATE_HEADING = /^(etat|current-state|state|status|statut)(-|$)/;
/** A value or a list item that is still the template's `<something>`. */
const UNFILLED = /^[\s*-]*<[^<>]*>\s*$/;
/** It opens with a word or a link, and is no badge, quote, list or definition. */
const SENTENCE = /^\s*(\*\*)?([\p{L}\p{N}"“«]|\[(?!!|[^\]]*\]:))/u;

const filled = (value: string | undefined) => (value && !UNFILLED.test(value) ? value : undefined);

/** The first paragraph above any second heading. */
function openingParagraph(text: string): string | undefined {
  const paragraph: string[] = [];
  let last = 0;
  for (const { line, text: words, heading } of proseLines(text)) {
    if ((heading?.level ?? 0) > 1 || (last && line > last + 1)) break;
    if (heading || !SENTENCE.test(words)) continue;
    paragraph.push(words);
    last = line;
  }
  return plainWords(paragraph.join(' ')) || undefined;
}

/** What `projets/<id>.md` says of its project. */
export const noteFactsOf = perFile((file) => {
  const { root } = documentOf(file);
  const sections = sectionsOf(file);
  const current = sections.find(({ level, anchor }) => level > 1 && STATE_HEADING.test(anchor));
  const state = splitLines(current ? file.text.slice(current.bodyStart, current.end) : '')
    .filter((line) => !UNFILLED.test(line) && !/^\s*(-{3,}|<!--.*-->)\s*$/.test(line))
    .join('')
    .replaceAll('\r\n', '\n')
    .trim();
  const title = filled(sections.find(({ level }) => level === 1)?.title);
  const summary = filled(textAt(root, 'description')) ?? openingParagraph(file.text);
  return {
    title: title && plainWords(title),
    status: filled(textAt(root, 'status') ?? textAt(root, 'statut')),
    prefix: filled(textAt(root, 'prefixe')),
    summary: summary && truncate(summary, LONGEST_SUMMARY),
    state: truncate(state, LONGEST_STATE) || undefined,
  };
});

/** For a brain that has no template. */
// In English: the text of a file.
export function plainTemplate(headings = ['Current state', 'Decisions']): string {
  const sections = headings.map((heading) => `\n## ${heading}\n`).join('');
  // In English: CORTEX reads these keys.
  return `---\ntype: projet\nstatus: dev\n---\n\n# <Name>\n${sections}`;
}

function withOwnFrontMatter(template: string, id: string): string {
  const { root } = parseFrontMatter(template);
  const [name, type, status] = ['name', 'type', 'status'].map((key) => textAt(root, key));
  const values = {
    name: name && id,
    type: type === 'template' ? 'projet' : undefined,
    // The template lists the choices, as in `<dev | prod>`.
    status: status && !filled(status) ? /[\p{L}-]+/u.exec(status)?.[0] : undefined,
  };
  return root ? editFrontMatter(template, (yaml) => setValues(yaml, [], values)) : template;
}

/** The template with what is known filled in. Its other placeholders stay, for a session to fill. */
export function noteFrom(
  template: string,
  { id, title = id, summary }: { id: string; title?: string; summary?: string },
  now: number,
): string {
  const text = withOwnFrontMatter(template, id).replace('<DATE>', localDay(now));
  const lineEnd = lineEndOf(text);
  const opening = [`# ${title}`, ...(summary ? ['', summary] : []), ''].join(lineEnd);
  const heading = parseSections(text).find(({ level }) => level === 1);
  const start = heading?.start ?? parseFrontMatter(text).bodyStart;
  const rest = splitLines(text.slice(heading?.bodyStart ?? start));
  return text.slice(0, start) + opening + (rest[0]?.trim() ? lineEnd : '') + rest.join('');
}
