import type { BrainNotification } from '@/lib/contract/views/notifications';

const CHOICE_KEY = 'cosmos:desktop-notifications';
const SHOWN_KEY = 'cosmos:desktop-shown';
const REMEMBERED = 200;
/** Long enough for what one tab stored to reach the others. */
const HOLD_MS = 10_000;

/** Over plain HTTP on a LAN the API is absent, or refuses without asking. */
export const hasDesktop = () => window.isSecureContext && typeof Notification !== 'undefined';

export function desktopIsOn(): boolean {
  try {
    const chosen = localStorage.getItem(CHOICE_KEY) === 'on';
    return chosen && hasDesktop() && Notification.permission === 'granted';
  } catch {
    return false;
  }
}

/** Resolves to whether they are now on: the browser may refuse the permission or the storage. */
export async function chooseDesktop(on: boolean): Promise<boolean> {
  try {
    if (on) await Notification.requestPermission();
    localStorage.setItem(CHOICE_KEY, on ? 'on' : 'off');
  } catch {
    return false;
  }
  return desktopIsOn();
}

/**
 * Shows it unless another tab has. The lock settles tabs that hear of it together; the record
 * settles a tab that slept, and so last heard anything at `since`.
 */
export async function showOnce(
  { text, ids }: BrainNotification,
  { title, since, onClick }: { title: string; since: number; onClick(): void },
) {
  const key = `${ids[0]}:${ids.length}`;
  await navigator.locks.request(`${SHOWN_KEY}:${key}`, { ifAvailable: true }, async (lock) => {
    const shown = JSON.parse(localStorage.getItem(SHOWN_KEY) ?? '[]') as [string, number][];
    if (!lock || shown.some(([other, at]) => other === key && at >= since)) return;
    localStorage.setItem(
      SHOWN_KEY,
      JSON.stringify([...shown, [key, Date.now()]].slice(-REMEMBERED)),
    );
    const notice = new Notification(title, { body: text, tag: key, icon: '/icon.svg' });
    notice.onclick = () => {
      notice.close();
      onClick();
    };
    await new Promise((resolve) => setTimeout(resolve, HOLD_MS));
  });
}
