import { useEffect, useState } from 'react';

let offset = 0;

export function setServerClock(now: number) {
  offset = now - Date.now();
}

/** Times in views come from the server, whose clock may differ from the browser's. */
export function serverNow(): number {
  return Date.now() + offset;
}

/** The server's time, with a render as each interval turns, while the tab is visible. */
export function useNow(everyMs = 30_000): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const tick = () => document.hidden || setNow(serverNow());
    const timer = setTimeout(tick, everyMs - (serverNow() % everyMs) + 50);
    document.addEventListener('visibilitychange', tick);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [everyMs, now]);
  // A render between ticks must not see a fresh event as lying in the future.
  return Math.max(now, serverNow());
}
