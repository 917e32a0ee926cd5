import { LANGUAGE_PARAM } from '@/lib/contract/language';
import { withTabLink } from './tab-link';
import { language } from './words';

/** A route of the server, as this tab's viewer and in this page's language. */
export function requestUrl(path: string): string {
  const url = withTabLink(path);
  if (language === 'en') return url;
  return `${url}${url.includes('?') ? '&' : '?'}${LANGUAGE_PARAM}=${language}`;
}
