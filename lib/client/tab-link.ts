import { LINK_PARAM } from '@/lib/contract/connection';
import { readQueryParam, setQueryParams } from './location';

/**
 * Tabs share cookies, so each tab remembers which of the browser's links it uses, and names that
 * link in its requests. A link's id is no secret: it works only with that link's cookie.
 */
const STORAGE_KEY = 'cosmos.link';

let link: string | null | undefined;

/** Opening a link redirects, to take the token out of the address. */
function justOpenedLink(): boolean {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type === 'navigate' && entry.redirectCount > 0;
}

function stored(): string | null {
  try {
    return sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

/** Sets the link that this tab has after a reload. With null, it is the one opened last. */
export function storeTabLink(id: string | null) {
  try {
    if (id) sessionStorage.setItem(STORAGE_KEY, id);
    else sessionStorage.removeItem(STORAGE_KEY);
  } catch {
    // With storage blocked, the tab keeps its link until it is reloaded.
  }
}

/** Null until the server has said which link a new tab has. */
export function tabLink(): string | null {
  if (link === undefined) link = justOpenedLink() ? null : (readQueryParam(LINK_PARAM) ?? stored());
  return link;
}

export function keepTabLink(id: string) {
  link = id;
  storeTabLink(id);
  setQueryParams({ [LINK_PARAM]: null });
}

/** For a request, or for a page that opens in a new tab as the same viewer. */
export function withTabLink(href: string): string {
  const id = tabLink();
  if (!id) return href;
  const url = new URL(href, window.location.href);
  url.searchParams.set(LINK_PARAM, id);
  return url.pathname + url.search + url.hash;
}
