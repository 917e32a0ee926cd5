import { useEffect, useState } from 'react';
import { post } from '@/lib/client/post';
import { useQueryParam } from '@/lib/client/use-query-param';
import type { ConnectResult } from '@/lib/contract/connect';
import { CONNECT_PATH } from '@/lib/contract/connection';

/**
 * Whether Claude Code is connected to this brain; undefined until the server has said. No view holds
 * it, so it is asked again when the dialog closes and when the person comes back from a terminal.
 */
export function useConnected(): boolean | undefined {
  const [connected, setConnected] = useState<boolean>();
  const [dialog] = useQueryParam('connect');
  useEffect(() => {
    let wanted = true;
    async function ask() {
      const answer = await post<ConnectResult>(CONNECT_PATH, { check: true });
      if (wanted) setConnected((known) => (answer.ok ? answer.wasConnected : (known ?? false)));
    }
    void ask();
    window.addEventListener('focus', ask);
    return () => {
      wanted = false;
      window.removeEventListener('focus', ask);
    };
  }, [dialog]);
  return connected;
}
