import { useConnection } from './stores';

export const isOffline = () => useConnection.getState().status === 'stale';

/** Resolves at once, or after a lost connection has come back. */
export function whenReachable(): Promise<void> {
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
