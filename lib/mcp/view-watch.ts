import type { Failure } from '@/lib/contract/errors';
import { failureOf } from './failure-of';

/** A view's JSON text, or why it cannot be read. */
export type Snapshot = { ok: true; text: string } | Failure;
export type SnapshotListener = (snapshot: Snapshot) => void;

const contentOf = (snapshot: Snapshot) =>
  snapshot.ok ? snapshot.text : `${snapshot.code}: ${snapshot.message}`;

/** The listeners of one view. They share its reads, of which one at most is in flight. */
export class ViewWatch {
  readonly listeners = new Set<SnapshotListener>();
  private latest?: Snapshot;
  private reading = false;
  private outdated = false;

  constructor(private readonly read: () => Promise<string>) {}

  add(listener: SnapshotListener) {
    this.listeners.add(listener);
    if (this.latest) listener(this.latest);
  }

  publish(snapshot: Snapshot) {
    if (this.latest && contentOf(this.latest) === contentOf(snapshot)) return;
    this.latest = snapshot;
    for (const listener of [...this.listeners]) listener(snapshot);
  }

  async refresh() {
    this.outdated = true;
    if (this.reading) return;
    this.reading = true;
    try {
      while (this.outdated && this.listeners.size > 0) {
        this.outdated = false;
        this.publish(await this.read().then((text): Snapshot => ({ ok: true, text }), failureOf));
      }
    } finally {
      this.reading = false;
    }
  }
}
