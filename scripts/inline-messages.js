import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import compile from '@eloqnt/icu-minify/compile';
import { root } from './project.js';

const CALL = /\b(t|rich)\(\s*'([\w-]+\.[\w.-]+)'/g;

/** @param {string} language */
const catalogueFile = (language) => path.join(root, 'languages', `${language}.json`);

/** One for each file in `languages`, English first. */
export function listLanguages() {
  const names = readdirSync(path.join(root, 'languages'));
  return [...new Set(['en', ...names.flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? [])])];
}

/**
 * Puts each compiled message in place of its code, in the calls of `t` and `rich`.
 * @param {string} source @param {string} language
 */
export function inlineMessages(source, language) {
  if (!/\/words'/.test(source)) return source;
  /** @type {Record<string, string>} */
  const messages = JSON.parse(readFileSync(catalogueFile(language), 'utf8'));
  return source.replace(CALL, (_call, name, code) => {
    const message = messages[code];
    if (message === undefined) throw new Error(`languages/${language}.json lacks "${code}".`);
    return `${name}(${JSON.stringify(compile(message))}`;
  });
}

/**
 * The same, as a loader for Next.
 * @this {{ getOptions(): { language: string }, addDependency(file: string): void }}
 * @param {string} source
 */
export default function loader(source) {
  const { language } = this.getOptions();
  this.addDependency(catalogueFile(language));
  return inlineMessages(source, language);
}
