import { useEffect, useState } from 'react';
import { viewUri, type ViewParams } from '@/lib/contract/uri';
import type { ViewData, ViewName } from '@/lib/contract/views';
import { useViewStore, type ViewResult } from './stores';
import { subscribe } from './subscriptions';

export type { ViewError, ViewResult } from './stores';

const loading = { data: undefined, error: undefined };

interface ViewOptions {
  /** Show the last answer while new parameters load, as a search or a pager should. */
  keepPrevious?: boolean;
}

/** A live view of the brain. Null parameters skip it. */
export function useView<Name extends ViewName>(
  name: Name,
  params?: ViewParams | null,
  { keepPrevious = false }: ViewOptions = {},
): ViewResult<ViewData<Name>> {
  const uri = params === null ? null : viewUri(name, params);
  useEffect(() => (uri === null ? undefined : subscribe(uri)), [uri]);

  const epoch = useViewStore((state) => state.epoch);
  const result = useViewStore((state) => (uri === null ? loading : state.views[uri]));

  const [kept, keep] = useState({ epoch, result });
  if (keepPrevious && result && result !== kept.result) keep({ epoch, result });
  const previous = keepPrevious && kept.epoch === epoch ? kept.result : undefined;

  return (result ?? previous ?? loading) as ViewResult<ViewData<Name>>;
}
