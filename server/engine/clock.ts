import { signal } from '@preact/signals-core';

/** Timers stand still while a machine sleeps, so none is trusted for longer than this. */
const LONGEST_WAIT_MS = 30_000;

/** Wakes whatever asked about a time when that time comes. */
export class Clock {
  private readonly ticks = signal(0);
  /** Goes up when the clock is put back, after which a time that was past may no longer be. */
  private readonly setbacks = signal(0);
  private latest = -Infinity;
  private deadline = Infinity;
  private timer: NodeJS.Timeout | undefined;

  constructor(readonly now: () => number) {}

  isPast(time: number): boolean {
    const now = this.now();
    this.latest = Math.max(this.latest, now);
    void this.setbacks.value;
    if (now >= time) return true;
    void this.ticks.value;
    if (time < this.deadline) {
      this.deadline = time;
      this.wait();
    }
    return false;
  }

  catchUp(): void {
    const now = this.now();
    const wasPutBack = now < this.latest;
    this.latest = now;
    if (wasPutBack) this.setbacks.value++;
    if (now < this.deadline) return;
    this.deadline = Infinity;
    this.ticks.value++;
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private wait(): void {
    clearTimeout(this.timer);
    if (this.deadline === Infinity) return;
    const delay = Math.min(this.deadline - this.now(), LONGEST_WAIT_MS);
    this.timer = setTimeout(() => {
      this.catchUp();
      this.wait();
    }, delay).unref();
  }
}
