/** The time that an attempt has. It stands still while a person is asked. */
export class Clock {
  private readonly controller = new AbortController();
  /** Fires when the time is up. */
  readonly signal = this.controller.signal;
  private leftMs: number;
  private since = 0;
  private timer?: NodeJS.Timeout;

  constructor(readonly seconds: number) {
    this.leftMs = seconds * 1000;
  }

  start() {
    if (this.timer) return;
    this.since = performance.now();
    this.timer = setTimeout(() => this.controller.abort(), Math.max(0, this.leftMs)).unref();
  }

  stop() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.leftMs -= performance.now() - this.since;
  }
}
