const listeners = new Set<() => void>();

export function announceLocation() {
  for (const listener of [...listeners]) listener();
}

export function onLocationChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function readQueryParam(name: string): string | null {
  return new URLSearchParams(window.location.search).get(name);
}

export interface HistoryOptions {
  /** Add a history entry, so that Back undoes the change. */
  push?: boolean;
}

/** Changes several parameters at once. Null or an empty string removes one. */
export function setQueryParams(
  changes: Partial<Record<string, string | null>>,
  options?: HistoryOptions,
) {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href === window.location.href) return;
  window.history[options?.push ? 'pushState' : 'replaceState'](null, '', url);
  announceLocation();
}

/** Opens a file of the brain over the panel. */
export const openFile = (file: string) => setQueryParams({ file }, { push: true });

/** Opens the panel's form for a new agent, project, note, session or workflow. */
export const openNewForm = () => setQueryParams({ new: '1' });

if (typeof window !== 'undefined') window.addEventListener('popstate', announceLocation);
