export interface Service {
  stop(): Promise<void>;
}

/** Runs at most one service, and replaces it when its configuration changes. */
export class ServiceSlot<Config> implements Service {
  private running?: Service;
  private inUse = 'null';
  private turns = Promise.resolve();

  constructor(
    private readonly start: (config: Config) => Promise<Service>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** The old service has stopped before the new one starts. Null leaves none running. */
  follow(config: Config | null): Promise<void> {
    const wanted = JSON.stringify(config);
    const swap = async () => {
      if (wanted === this.inUse) return;
      const old = this.running;
      [this.running, this.inUse] = [undefined, 'null'];
      await old?.stop();
      if (config !== null) this.running = await this.start(config);
      this.inUse = wanted;
    };
    return (this.turns = this.turns.then(swap).catch(this.onFailure));
  }

  stop(): Promise<void> {
    return this.follow(null);
  }
}
