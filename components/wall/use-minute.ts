import { useEffect, useState } from 'react';
import { serverNow } from '@/lib/client/clock';

const MINUTE = 60_000;

/** The server's time, with a render as each minute turns: the wall's only clock. */
export function useMinute(): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const tick = () => setNow(serverNow());
    const timer = setTimeout(tick, MINUTE - (serverNow() % MINUTE) + 50);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [now]);
  return Math.max(now, serverNow());
}
