import { useSyncExternalStore } from 'react';
import { announceLocation, onLocationChange, readQueryParam } from './location';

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

/** The selection may name something that the next viewer cannot see, so it goes. */
export function setPreview(preview: { tier: string | null } | null) {
  const query = preview && new URLSearchParams({ as: 'fork' });
  if (preview?.tier) query?.set('tier', preview.tier);
  window.history.pushState(null, '', window.location.pathname + (query ? `?${query}` : ''));
  announceLocation();
}
