import type { ViewParams } from '@/lib/contract/uri';
import type { ViewName } from '@/lib/contract/views';
import { setQueryParams } from './location';
import { useQueryParam } from './use-query-param';
import { useView } from './use-view';

/** A pager's place, kept in the URL. */
export function useOffset(name = 'offset'): number {
  const [text] = useQueryParam(name);
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : 0;
}

export function setOffset(offset: number, name = 'offset') {
  setQueryParams({ [name]: offset > 0 ? String(offset) : null });
}

/** The page of a view that the URL names. The last one stays while the next loads. */
export function usePagedView<Name extends ViewName>(name: Name, params: ViewParams) {
  return useView(name, { ...params, offset: useOffset() }, { keepPrevious: true });
}
