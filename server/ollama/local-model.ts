import { setTimeout as sleep } from 'node:timers/promises';
import { Ollama, type GenerateRequest } from 'ollama/browser';
import { z } from 'zod';
import { messageOf, Refusal } from '@/lib/contract/errors';
import { say, type Text } from '@/lib/contract/message';

/** Ollama silently drops what exceeds the context, so prompts are cut to `PROMPT_BYTES`. */
const CONTEXT_TOKENS = 4096;
const REPLY_TOKENS = 1024;

const BUSY_RETRIES = 3;
const LONGEST_PAUSE_MS = 30_000;
const UNLOAD_TIMEOUT_MS = 2000;
/** Such a model is small, and a search that has to load it comes too late for an agent. */
const EMBEDDING_KEEP_ALIVE = '30m';

/** In English: what a model was trained to find before a text. Ollama does not add it. */
const TASK_PREFIXES = [
  { models: /nomic-embed-text/i, query: 'search_query: ', passage: 'search_document: ' },
];

const replySchema = z.object({ response: z.string(), thinking: z.string().optional() });
const httpErrorSchema = z.object({ status_code: z.number() });

export interface ModelAddress {
  url: URL;
  /** For one reply, which may include loading the model. */
  timeoutSeconds?: number;
}

export type Question = Pick<
  GenerateRequest,
  'model' | 'system' | 'prompt' | 'format' | 'keep_alive'
>;

/** Ollama at one address. Every failure names its cause and its remedy. */
export class LocalModel {
  private readonly url: URL;
  private readonly timeoutSeconds: number;

  constructor({ url, timeoutSeconds = 180 }: ModelAddress) {
    this.url = url;
    this.timeoutSeconds = timeoutSeconds;
  }

  ask(question: Question, abort: AbortSignal): Promise<string> {
    const options = { num_ctx: CONTEXT_TOKENS, num_predict: REPLY_TOKENS, temperature: 0.2 };
    // Thinking would use up the reply's tokens. gpt-oss cannot turn it off, only down.
    const think = question.model.includes('gpt-oss') ? 'low' : false;
    return this.request(question.model, abort, BUSY_RETRIES, async (client) => {
      const reply = await client.generate({ ...question, think, options, stream: false });
      const { response, thinking = '' } = replySchema.parse(reply);
      // With a format, a model that thinks regardless can leave its JSON among its thoughts.
      if (question.format && !response.trim()) return thinking;
      return response.replace(/^\s*<think>[^]*?<\/think>/, '');
    });
  }

  /** One vector for each text. A text that exceeds the model's context is cut, and not refused. */
  embed(model: string, task: 'query' | 'passage', texts: string[], abort: AbortSignal) {
    const prefix = TASK_PREFIXES.find(({ models }) => models.test(model))?.[task] ?? '';
    const input = texts.map((text) => prefix + text);
    const asked = { model, input, truncate: true, keep_alive: EMBEDDING_KEEP_ALIVE };
    const schema = z.array(z.array(z.number()).min(1)).length(texts.length);
    return this.request(model, abort, 0, async (client) =>
      schema.parse((await client.embed(asked))?.embeddings),
    );
  }

  async unload(model: string) {
    await this.client(AbortSignal.timeout(UNLOAD_TIMEOUT_MS))
      .generate({ model, prompt: '', keep_alive: 0, stream: false })
      // The keep_alive of the last question unloads it anyway, a little later.
      .catch(() => {});
  }

  /** While Ollama is busy, it is asked again up to `busyRetries` times. */
  private async request<T>(
    model: string,
    abort: AbortSignal,
    busyRetries: number,
    send: (client: Ollama) => Promise<T>,
  ) {
    for (let retries = 0; ; retries++) {
      const timeout = AbortSignal.timeout(this.timeoutSeconds * 1000);
      let pauseMs = 1000 * 2 ** retries;
      const client = this.client(AbortSignal.any([abort, timeout]), ({ headers }) => {
        const seconds = headers.get('retry-after') ?? '';
        if (/^\d+$/.test(seconds)) pauseMs = Math.min(Number(seconds) * 1000, LONGEST_PAUSE_MS);
      });
      try {
        return await send(client);
      } catch (error) {
        abort.throwIfAborted();
        const status = httpErrorSchema.safeParse(error).data?.status_code;
        const busy = busyRetries > 0 && (status === 429 || status === 503);
        if (!busy || retries === busyRetries) {
          const message = busy
            ? say('runner.ollama-busy', { ollama: this.name, status, busyRetries })
            : this.explain(error, model, timeout);
          throw Object.assign(new Refusal('unavailable', message), { cause: error });
        }
      }
      await sleep(pauseMs, undefined, { signal: abort });
    }
  }

  /** The library aborts streamed requests alone, and would follow a redirect to another host. */
  private client(signal: AbortSignal, inspect?: (response: Response) => void) {
    return new Ollama({
      host: this.url.href,
      async fetch(input, init) {
        const response = await fetch(input, { ...init, signal, redirect: 'manual' });
        inspect?.(response);
        return response;
      },
    });
  }

  private get name(): Text {
    return say('runner.ollama-at', { origin: this.url.origin });
  }

  private explain(error: unknown, model: string, timeout: AbortSignal): Text {
    const { name: ollama, timeoutSeconds } = this;
    if (timeout.aborted) return say('runner.model-timeout', { model, timeoutSeconds });
    const status = httpErrorSchema.safeParse(error).data?.status_code;
    const said = messageOf(error);
    if (status === 404 && /model/i.test(said)) {
      return say('runner.ollama-model-missing', { ollama, model });
    }
    if (status !== undefined) {
      return say('runner.ollama-http-error', { ollama, status, said });
    }
    if (error instanceof TypeError) {
      return say('runner.ollama-unreachable', { ollama });
    }
    return say('runner.ollama-reply-malformed', { ollama });
  }
}
