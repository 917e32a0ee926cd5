import { passagesOf, type Passage } from '@/lib/base/search/passages';
import { maskText, withMasksAs } from '@/lib/base/secrets/mask';
import { simplify } from '@/lib/base/text/spelling';
import type { BrainFile } from './brain';
import { baseName, MARKDOWN_FILE, stem } from './paths';

export type TextFile = Pick<BrainFile, 'path' | 'text'>;

/** A file's passages as a page shows them, with its credentials masked. */
export const passagesOfFile = ({ path, text }: TextFile): Passage[] =>
  passagesOf(maskText(text), MARKDOWN_FILE.test(path));

export const textWithHeading = ({ text, heading }: Passage) =>
  withMasksAs(heading && !text.includes(heading.title) ? `${heading.title}\n${text}` : text, '');

/** What is indexed of a file: its title, the names that find it first, and the text of each passage. */
export function indexedText(file: TextFile) {
  const { path } = file;
  const passages = passagesOfFile(file);
  const name = stem(path).replace(/^session-/, '');
  const opening = passages.slice(0, 3).map(({ text }) => text);
  const heading = /^# +(.+)/m.exec(opening.join(''))?.[1] ?? '';
  const title = MARKDOWN_FILE.test(path) ? withMasksAs(heading, '') : '';
  const texts = passages.map(textWithHeading);
  return {
    title: simplify(title).includes(simplify(name)) ? title : `${name} ${title}`,
    names: [name, stem(path), baseName(path), path, path.replace(/\.\w+$/, ''), title],
    // Its folders find it too, but count for no more than its text.
    passages: [`${texts[0] ?? ''}\n${path}`, ...texts.slice(1)],
  };
}
