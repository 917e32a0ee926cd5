import { SECOND } from '@/lib/base/time';

export type Work = (abort: AbortSignal) => Promise<unknown>;

interface Options {
  atOnce: number;
  /** How long work that has ended, and is still listed, waits before it is done again. */
  restMs: number;
  onFailure(error: unknown, abort: AbortSignal): unknown;
  /** Asks for the list to be matched again. */
  onFree(): void;
}

/** Does the work that an agenda lists, and aborts work that leaves the list. */
export class Lane {
  private readonly running = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  private readonly resting = new Map<string, number>();

  constructor(private readonly options: Options) {}

  /** Stops what is no longer listed, and gives a way to start each piece whose turn it is. */
  match(listed: Map<string, Work>): (() => void)[] {
    const { running, resting } = this;
    for (const [key, { stop }] of running) if (!listed.has(key)) stop.abort();
    for (const [key, until] of resting)
      if (!listed.has(key) || until <= Date.now()) resting.delete(key);
    return [...listed]
      .filter(([key]) => !running.has(key) && !resting.has(key))
      .slice(0, this.options.atOnce - running.size)
      .map(([key, work]) => this.start.bind(this, key, work));
  }

  async stop(): Promise<void> {
    this.match(new Map());
    await Promise.all([...this.running.values()].map(({ ended }) => ended));
  }

  private start(key: string, work: Work): void {
    const { restMs, onFailure, onFree } = this.options;
    const stop = new AbortController();
    const ended = work(stop.signal)
      .catch((error: unknown) => stop.signal.aborted || onFailure(error, stop.signal))
      .then(() => {
        this.running.delete(key);
        if (!stop.signal.aborted) this.resting.set(key, Date.now() + restMs);
        onFree();
        if (restMs < Infinity) setTimeout(onFree, restMs + SECOND).unref();
      });
    this.running.set(key, { stop, ended });
  }
}
