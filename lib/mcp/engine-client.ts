import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ResourceUpdatedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { Outage, Refusal, type Failure } from '@/lib/contract/errors';
import {
  HOOK_METHOD,
  HOOK_WAIT_METHOD,
  hookAnswerSchema,
  type Hook,
  type HookAnswer,
  type HookWait,
} from '@/lib/contract/hook';
import { LANGUAGE_PARAM } from '@/lib/contract/language';
import { ENGLISH, say } from '@/lib/contract/message';
import { viewUri, type ViewParams } from '@/lib/contract/uri';
import type { ViewData, ViewName } from '@/lib/contract/views';
import type { WriteRequest, WriteResult } from '@/lib/contract/write';
import { failureOf, isFailure } from './failure-of';
import { ViewWatch, type SnapshotListener } from './view-watch';

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5000;

/** One principal's connection to the engine. It connects on first use and heals by itself. */
export class EngineClient {
  private readonly watches = new Map<string, ViewWatch>();
  private connection?: Promise<Client>;
  private retry?: ReturnType<typeof setTimeout>;
  private retryMs = FIRST_RETRY_MS;
  private closed = false;

  constructor(
    private readonly openTransport: () => Promise<Transport>,
    /** The language of every answer. */
    private readonly catalogue = ENGLISH,
  ) {}

  /** Throws a `Refusal` when the view cannot be read. */
  async read<Name extends ViewName>(name: Name, params?: ViewParams): Promise<ViewData<Name>> {
    return JSON.parse(await this.readText(viewUri(name, params)));
  }

  async readText(uri: string): Promise<string> {
    try {
      const client = await this.connect();
      const [content] = (await client.readResource({ uri: this.inLanguage(uri) })).contents;
      if (content && 'text' in content) return content.text;
      throw new Refusal('invalid', say('mcp.unknown-view', { uri }));
    } catch (error) {
      const { code, message, lost } = failureOf(error, this.catalogue);
      throw lost ? new Outage(message) : new Refusal(code, message);
    }
  }

  /** Calls `listener` with the view, then after each change. Returns the way to stop. */
  watch(asked: string, listener: SnapshotListener): () => void {
    const uri = this.inLanguage(asked);
    const existing = this.watches.get(uri);
    const watch = existing ?? new ViewWatch(() => this.readText(asked));
    const entry: SnapshotListener = (snapshot) => listener(snapshot);
    this.watches.set(uri, watch);
    watch.add(entry);
    if (!existing) void this.subscribe(uri, watch);

    return () => {
      if (!watch.listeners.delete(entry) || watch.listeners.size > 0) return;
      this.watches.delete(uri);
      // A lost connection has no subscription left to end.
      this.connection?.then((client) => client.unsubscribeResource({ uri })).catch(() => {});
    };
  }

  /** Never retried: without an idempotency key, a write whose answer was lost could apply twice. */
  write(request: WriteRequest): Promise<WriteResult> {
    return this.forwardWrite(request);
  }

  /** Passes on a write that came from outside as it is. The engine checks it and names any mistake. */
  async forwardWrite(args: Record<string, unknown>): Promise<WriteResult> {
    try {
      const client = await this.connect();
      const result = await client.callTool({
        name: 'brain_write',
        arguments: args,
        _meta: { [LANGUAGE_PARAM]: this.catalogue.language },
      });
      const answer = Object(result.structuredContent);
      if (answer.ok === true || isFailure(answer)) return answer;
      const message = say('mcp.engine-write-invalid');
      throw new Refusal('invalid', message);
    } catch (error) {
      return failureOf(error, this.catalogue);
    }
  }

  hook(hook: Hook): Promise<HookAnswer> {
    return this.requestHook(HOOK_METHOD, hook);
  }

  waitOnHook(wait: HookWait): Promise<HookAnswer> {
    return this.requestHook(HOOK_WAIT_METHOD, wait);
  }

  async close() {
    this.closed = true;
    clearTimeout(this.retry);
    this.watches.clear();
    const client = await this.connection?.catch(() => undefined);
    await client?.close();
  }

  private inLanguage(uri: string): string {
    if (this.catalogue === ENGLISH) return uri;
    return `${uri}${uri.includes('?') ? '&' : '?'}${LANGUAGE_PARAM}=${this.catalogue.language}`;
  }

  private async requestHook(method: string, params: Hook | HookWait): Promise<HookAnswer> {
    try {
      return await (await this.connect()).request({ method, params }, hookAnswerSchema);
    } catch (error) {
      const { code, message } = failureOf(error, this.catalogue);
      throw new Refusal(code, message);
    }
  }

  private async subscribe(uri: string, watch: ViewWatch) {
    try {
      // Subscribing before reading leaves no gap in which a change could be missed.
      await this.connect().then((client) => client.subscribeResource({ uri }));
    } catch (error) {
      return watch.publish(failureOf(error, this.catalogue));
    }
    await watch.refresh();
  }

  private connect(): Promise<Client> {
    if (this.closed) return Promise.reject(new Error('The client is closed.'));
    this.connection ??= this.open().catch((error: unknown) => {
      this.onLost(failureOf(error, this.catalogue));
      throw error;
    });
    return this.connection;
  }

  private async open(): Promise<Client> {
    const client = new Client({ name: 'cosmos', version: '1' });
    client.setNotificationHandler(ResourceUpdatedNotificationSchema, ({ params }) => {
      void this.watches.get(params.uri)?.refresh();
    });
    await client.connect(await this.openTransport());
    client.onclose = () => this.onLost(failureOf(undefined, this.catalogue));
    this.retryMs = FIRST_RETRY_MS;
    return client;
  }

  private onLost(cause: Failure) {
    this.connection = undefined;
    if (this.closed) return;
    for (const watch of this.watches.values()) watch.publish({ ...cause, lost: true });
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      for (const [uri, watch] of this.watches) void this.subscribe(uri, watch);
    }, this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }
}
