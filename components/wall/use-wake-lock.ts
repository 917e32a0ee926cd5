import { useEffect } from 'react';

/** Keeps the screen on. The browser drops the lock whenever the page is hidden. */
export function useWakeLock() {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let held: Promise<WakeLockSentinel | null> | undefined;
    const release = () => void held?.then((lock) => lock?.release());
    function acquire() {
      if (document.hidden) return;
      release();
      // A refusal, as on low battery, only means that the screen may sleep.
      held = navigator.wakeLock.request('screen').catch(() => null);
    }
    acquire();
    document.addEventListener('visibilitychange', acquire);
    return () => {
      document.removeEventListener('visibilitychange', acquire);
      release();
    };
  }, []);
}
