import { useQueryParam } from './use-query-param';

/** A pager's place, kept in the URL. */
export function useOffset(name = 'offset') {
  const [text, setText] = useQueryParam(name);
  const offset = /^\d{1,9}$/.test(text ?? '') ? Number(text) : 0;
  return [offset, (next: number) => setText(next > 0 ? String(next) : null)] as const;
}
