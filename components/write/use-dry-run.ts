import { useEffect, useState } from 'react';
import { write } from '@/lib/client/write';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';

const PAUSE_MS = 400;

/** What the engine would say to a write, once it has stopped changing. Null asks nothing. */
export function useDryRun(request: WriteRequest | null): WriteResult | undefined {
  const [result, setResult] = useState<WriteResult>();
  const body = request && JSON.stringify(request);
  if (body === null && result) setResult(undefined);
  useEffect(() => {
    if (body === null) return;
    let current = true;
    const timer = setTimeout(async () => {
      const answer = await write({ ...(JSON.parse(body) as WriteRequest), dryRun: true });
      if (current) setResult(answer);
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [body]);
  return result;
}
