/** Runs one piece of work again and again, and never twice at once. */
export class Rounds {
  isStopped = false;
  private last = Promise.resolve();
  /** A round that has not begun, which all who ask meanwhile can share. */
  private waiting: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** `round` never rejects. It may give the milliseconds after which the next comes unasked. */
  constructor(private readonly round: () => Promise<number | void>) {}

  /** Resolves at the end of a round that began after this call. */
  wake = (): Promise<void> => {
    this.waiting ??= this.last = this.last.then(() => this.run());
    return this.waiting;
  };

  /** Resolves once the round under way has ended. */
  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    return this.last;
  }

  private async run(): Promise<void> {
    this.waiting = undefined;
    clearTimeout(this.timer);
    if (this.isStopped) return;
    const restMs = await this.round();
    if (restMs !== undefined && !this.isStopped) this.timer = setTimeout(this.wake, restMs).unref();
  }
}
