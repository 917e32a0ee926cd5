import { messageOf } from '@/lib/contract/errors';

const GRACE_MS = 5000;

/** Runs `close` once and exits, on a signal or when the returned function is called. */
export function exitAfter(close: () => Promise<void>): () => void {
  let closing = false;
  function stop() {
    // Ctrl-C under npm arrives twice: from the terminal, and forwarded by npm.
    if (closing) return;
    closing = true;
    setTimeout(() => process.exit(1), GRACE_MS);
    close().then(
      () => process.exit(0),
      (error) => {
        console.error(`cosmos: could not stop cleanly: ${messageOf(error)}`);
        process.exit(1);
      },
    );
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  return stop;
}
