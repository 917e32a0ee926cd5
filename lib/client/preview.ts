import { useSyncExternalStore } from 'react';
import { onLocationChange, readQueryParam, setQueryParams } from './location';

/** The "View as fork" part of the URL, or ''. A mistyped `as` must not give the owner's view. */
export function previewQuery(): string {
  if (readQueryParam('as') === null) return '';
  const tier = readQueryParam('tier');
  return new URLSearchParams({ as: 'fork', ...(tier && { tier }) }).toString();
}

export function usePreviewQuery(): string {
  return useSyncExternalStore(onLocationChange, previewQuery, () => '');
}

export function withPreview(href: string, preview = previewQuery()): string {
  if (!preview) return href;
  const url = new URL(href, window.location.href);
  for (const [name, value] of new URLSearchParams(preview)) url.searchParams.set(name, value);
  return url.pathname + url.search + url.hash;
}

/** What is open stays, to be seen as the next viewer sees it. Forms and a simulated tier go. */
export function setPreview(preview: { tier: string | null } | null) {
  const dropped = { connect: null, new: null, start: null, release: null, simulate: null };
  setQueryParams(
    { ...dropped, as: preview && 'fork', tier: preview?.tier ?? null },
    { push: true },
  );
}
