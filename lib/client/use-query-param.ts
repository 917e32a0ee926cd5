import { useCallback, useSyncExternalStore } from 'react';
import { onLocationChange, readQueryParam, setQueryParams, type HistoryOptions } from './location';

/** State kept in the URL. `as`, `tier`, `file` and `connect` belong to the shell. */
export function useQueryParam(name: string) {
  const value = useSyncExternalStore(
    onLocationChange,
    () => readQueryParam(name),
    () => null,
  );
  const set = useCallback(
    (next: string | null, options?: HistoryOptions) => setQueryParams({ [name]: next }, options),
    [name],
  );
  return [value, set] as const;
}
