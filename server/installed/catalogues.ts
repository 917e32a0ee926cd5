import { readdirSync, readFileSync } from 'node:fs';
import { Refusal } from '@/lib/contract/errors';
import { Catalogue, ENGLISH, say } from '@/lib/contract/message';
import { packagePath } from './package-path';

const loaded = new Map([[ENGLISH.language, ENGLISH]]);

/** One for each file in `languages`, English first. */
export const languages = [
  ...new Set([
    ENGLISH.language,
    ...readdirSync(packagePath('languages')).flatMap(
      (name) => /^(.+)\.json$/.exec(name)?.[1] ?? [],
    ),
  ]),
];

/** English unless another language is asked for. `fr-CA` gets `fr`. */
export function catalogueOf(wanted: string | null | undefined): Catalogue {
  if (!wanted) return ENGLISH;
  const language = [wanted, wanted.split('-')[0] ?? ''].find((each) => languages.includes(each));
  if (!language) {
    const known = languages.join(', ');
    throw new Refusal('invalid', say('language.unknown', { wanted: wanted.slice(0, 40), known }));
  }
  const file = packagePath('languages', `${language}.json`);
  const catalogue =
    loaded.get(language) ?? new Catalogue(language, JSON.parse(readFileSync(file, 'utf8')));
  loaded.set(language, catalogue);
  return catalogue;
}
