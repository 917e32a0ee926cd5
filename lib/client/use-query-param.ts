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

/** Several parameters, as a view takes them. One that is absent is undefined. */
export function useQueryParams<Name extends string>(...names: Name[]) {
  const read = () =>
    JSON.stringify(
      Object.fromEntries(names.map((name) => [name, readQueryParam(name) ?? undefined])),
    );
  // As text, so that a change of any other parameter renders nothing.
  const text = useSyncExternalStore(onLocationChange, read, () => '{}');
  return JSON.parse(text) as Partial<Record<Name, string>>;
}
