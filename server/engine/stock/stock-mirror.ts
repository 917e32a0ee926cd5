import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { batch, signal } from '@preact/signals-core';
import { Outage } from '@/lib/contract/errors';
import { limits } from '@/lib/contract/limits';
import { say, type Text } from '@/lib/contract/message';
import { ANSWER_MS, silence, type Line } from '@/lib/mcp/dial';
import { Rounds } from '@/server/system/rounds';
import { MemoryBrain } from './memory-brain';
import { agentIds, ask, type Answer } from './stock-answers';

export interface MirrorOptions {
  url: URL;
  dial(): Promise<Line>;
  onRead(problem?: string): void;
  /** The address now holds a Cosmos engine. */
  onReplaced(): void;
}

const PARALLEL_CALLS = 4;
const CHECK_MS = 3000;
const REFRESH_MS = 60_000;
/** After a reading with gaps. It asks for every file again, so it is not done at each check. */
const RETRY_MS = 15_000;

/** What the stock engine's tools tell of a brain, read again now and then. */
export class StockMirror {
  readonly brain: MemoryBrain;
  readonly problem = signal<Text | undefined>(undefined);
  /** Undefined until the engine has listed its agents once. */
  readonly readAt = signal<number | undefined>(undefined);
  readonly ready: Promise<void>;
  private line?: Line;
  private dueAt = 0;
  private readonly visits = new Rounds(() => this.visit().then(() => CHECK_MS));

  constructor(private readonly options: MirrorOptions) {
    this.brain = new MemoryBrain(options.url.host);
    this.ready = this.visits.wake();
  }

  async refresh(): Promise<void> {
    await this.visits.wake();
    this.dueAt = 0;
    await this.visits.wake();
  }

  close(): void {
    this.brain.clock.close();
    this.hangUp();
    // A visit that is under way may still dial.
    void this.visits.stop().then(() => this.hangUp());
  }

  private hangUp() {
    void this.line?.hangUp();
    this.line = undefined;
  }

  private async visit() {
    try {
      const { kind, client } = (this.line ??= await this.options.dial());
      if (kind === 'cosmos') return this.options.onReplaced();
      if (Date.now() >= this.dueAt) await this.read(client);
      else await client.ping({ timeout: ANSWER_MS });
    } catch (error) {
      this.hangUp();
      this.dueAt = 0;
      this.problem.value = (error instanceof Outage ? error : silence(this.options.url)).text;
    }
    if (!this.visits.isStopped) this.options.onRead(this.problem.value?.toString());
  }

  private async listAgents(client: Client): Promise<string[]> {
    const fail = (cause: Text) =>
      new Outage(say('stock.no-agents', { host: this.options.url.host, cause }));
    const answer = await ask(client, 'brain_agents');
    if (answer.kind === 'failed') throw fail(answer.cause);
    const ids = answer.kind === 'missing' ? [] : agentIds(answer.text);
    if (!ids) throw fail(say('stock.no-table'));
    if (ids.length > limits.agents) throw fail(say('stock.too-many', { agents: limits.agents }));
    return ids;
  }

  private async read(client: Client) {
    const waiting = await this.listAgents(client);
    const texts = new Map<string, string>();
    const causes: Text[] = [];
    const take = (path: string, answer: Answer) => {
      const text = answer.kind === 'text' ? answer.text : this.brain.file(path)?.text;
      if (text !== undefined) texts.set(path, text);
      if (answer.kind === 'failed') causes.push(answer.cause);
      if (answer.kind === 'missing') causes.push(say('stock.agent-missing'));
    };
    const readAgents = async () => {
      for (let name = waiting.pop(); name; name = waiting.pop()) {
        take(`agents/${name}.md`, await ask(client, 'brain_agents', { name }));
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_CALLS }, readAgents));
    const focus = await ask(client, 'brain_focus');
    if (focus.kind !== 'missing') take('focus.md', focus);

    const [cause] = causes;
    this.dueAt = Date.now() + (cause ? RETRY_MS : REFRESH_MS);
    batch(() => {
      this.brain.replace(texts);
      this.problem.value =
        cause && say('stock.files-missing', { host: this.options.url.host, cause });
      if (!cause || this.readAt.value === undefined) this.readAt.value = Date.now();
    });
  }
}
