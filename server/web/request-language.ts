import type { IncomingMessage } from 'node:http';
import { parse as parseCookies } from 'cookie';
import Negotiator from 'negotiator';
import { LANGUAGE_COOKIE, LANGUAGE_PARAM } from '@/lib/contract/language';
import { ENGLISH, type Catalogue } from '@/lib/contract/message';
import { catalogueOf, languages } from '../installed/catalogues';

/** For a page: the language chosen with the switch, or else the browser's. */
export function pageCatalogue(request: IncomingMessage): Catalogue {
  const chosen = parseCookies(request.headers.cookie ?? '')[LANGUAGE_COOKIE] ?? '';
  return catalogueOf(
    languages.includes(chosen) ? chosen : new Negotiator(request).language(languages),
  );
}

/** For an answer. Only `?lang=` counts, so that a script gets English whatever its headers say. */
export function askedCatalogue({ url = '' }: IncomingMessage): Catalogue {
  return catalogueOf(new URLSearchParams(url.split('?')[1]).get(LANGUAGE_PARAM));
}

/** As `askedCatalogue`, but an unknown language is refused in English. */
export function answerCatalogue(request: IncomingMessage): Catalogue {
  try {
    return askedCatalogue(request);
  } catch {
    return ENGLISH;
  }
}
