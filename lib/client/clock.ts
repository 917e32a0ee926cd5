import { useEffect, useState } from 'react';

let offset = 0;

export function setServerClock(now: number) {
  offset = now - Date.now();
}

/** Times in views come from the server, whose clock may differ from the browser's. */
export function serverNow(): number {
  return Date.now() + offset;
}

/** The server's time, refreshed at an interval while the tab is visible. */
export function useNow(everyMs = 30_000): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const tick = () => document.hidden || setNow(serverNow());
    const timer = setInterval(tick, everyMs);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [everyMs]);
  // A render between ticks must not see a fresh event as lying in the future.
  return Math.max(now, serverNow());
}
