import { useState } from 'react';
import { sendWrite } from './send-write';
import { useCanWrite } from '@/lib/client/write';
import type { Action } from '@/lib/contract/write';

/** Sends one action at a time, so that a double click does not start two runs. */
export function useAction(deliver = sendWrite) {
  const canWrite = useCanWrite();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  async function send(action: Action) {
    setBusy(true);
    const result = await deliver({ action });
    setBusy(false);
    setRefusal(result.ok ? undefined : result.message);
    return result;
  }
  return { send, disabled: busy || !canWrite, refusal, clearRefusal: () => setRefusal(undefined) };
}
