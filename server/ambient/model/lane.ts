const RETRY_MS = 30_000;

interface Work {
  id: string;
  controller: AbortController;
  ended: Promise<void>;
}

interface Options {
  onFailure(error: unknown): void;
  onFree(): void;
}

/** Does the items of a list one at a time, and aborts one that leaves the list. */
export class Lane<Item extends { id: string }> {
  private work?: Work;
  /** An item that is still listed after its work is repeated slowly, if at all. */
  private readonly endedAt = new Map<string, number>();

  constructor(
    private readonly perform: (item: Item, abort: AbortSignal) => Promise<void>,
    private readonly options: Options,
  ) {}

  follow(items: Item[]) {
    if (this.work) {
      if (!items.some(({ id }) => id === this.work?.id)) this.work.controller.abort();
      return;
    }
    for (const [id, at] of this.endedAt) if (Date.now() - at > RETRY_MS) this.endedAt.delete(id);
    const item = items.find(({ id }) => !this.endedAt.has(id));
    if (!item) return;

    const controller = new AbortController();
    const ended = this.perform(item, controller.signal)
      .catch(this.options.onFailure)
      .finally(() => {
        this.work = undefined;
        this.endedAt.set(item.id, Date.now());
        this.options.onFree();
        setTimeout(this.options.onFree, RETRY_MS + 1000).unref();
      });
    this.work = { id: item.id, controller, ended };
  }

  async stop() {
    this.work?.controller.abort();
    await this.work?.ended;
  }
}
