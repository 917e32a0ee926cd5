import { create } from 'zustand';
import { useConnection } from './stores';

export const isOffline = () => useConnection.getState().status === 'stale';

/** Whether something was asked for during this outage, and so left undone. */
export const useDeclined = create(() => false);

useConnection.subscribe(() => isOffline() || useDeclined.setState(false, true));

/** True if what was just asked for must be dropped. Done later, it would come as a surprise. */
export function declineIfOffline(): boolean {
  if (isOffline()) useDeclined.setState(true, true);
  return isOffline();
}

/** Resolves at once, or after a lost connection has come back. */
function whenReachable(): Promise<void> {
  if (!isOffline()) return Promise.resolve();
  return new Promise((resolve) => {
    const stop = useConnection.subscribe(() => {
      if (isOffline()) return;
      stop();
      resolve();
    });
  });
}

/** Wrap every `import()` in this: code that cannot load during an outage must not end the page. */
export async function loadCode<Module>(load: () => Promise<Module>): Promise<Module> {
  await whenReachable();
  try {
    return await load();
  } catch (error) {
    if (!isOffline()) throw error;
    return loadCode(load);
  }
}
