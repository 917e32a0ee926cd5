import { signal } from '@preact/signals-core';
import { z } from 'zod';
import type { Host } from '@/lib/brain/host';
import {
  WORDING_INSTRUCTIONS,
  wordingSchema,
  type LocalWording,
  type LocalWordings,
  type WordingRequest,
} from '@/lib/brain/wordings';
import { textOfError } from '@/lib/contract/errors';
import { PROMPT_BYTES, splitText } from '@/server/ollama/split-text';

/** Even if JSON must escape each of its bytes, one correction fits in a prompt. */
const CORRECTION_BYTES = 900;

/** The newest corrections that fit. They are not shortened to make room, since one must be quoted. */
function promptOf(all: string[]): string {
  const corrections = all.map((text) => splitText(text, CORRECTION_BYTES)[0]);
  const prompt = () => JSON.stringify({ corrections });
  while (Buffer.byteLength(prompt()) > PROMPT_BYTES) corrections.shift();
  return prompt();
}

/** Has Ollama word a proposed rule. Its answers are suggestions, so they are kept in memory only. */
export class OllamaWordings implements LocalWordings {
  private readonly all = signal(new Map<string, LocalWording>());
  private readonly closing = new AbortController();

  constructor(private readonly host: () => Host) {}

  of = (proposal: string) => this.all.value.get(proposal);

  async ask({ proposal, corrections }: WordingRequest): Promise<void> {
    const keep = (wording: LocalWording) => {
      if (this.closing.signal.aborted) return;
      this.all.value = new Map(this.all.peek()).set(proposal, wording);
    };
    const { ollama, ollamaModel } = this.host().settings;
    if (ollama === null) return;
    keep({ isUnderWay: true });
    try {
      const { LocalModel } = await import('@/server/ollama/local-model');
      const reply = await new LocalModel({ url: new URL(ollama) }).ask(
        {
          model: ollamaModel,
          system: WORDING_INSTRUCTIONS.join('\n').replaceAll('result.', ''),
          prompt: promptOf(corrections),
          format: z.toJSONSchema(wordingSchema),
          keep_alive: 0,
        },
        this.closing.signal,
      );
      keep({ isUnderWay: false, result: JSON.parse(reply) });
    } catch (error) {
      const isGarbled = error instanceof SyntaxError;
      keep({ isUnderWay: false, trouble: isGarbled ? undefined : textOfError(error) });
    }
  }

  close(): void {
    this.closing.abort();
  }
}
