import { redact } from '@/lib/base/secrets/mask';
import { PROMPT_BYTES, splitText } from '@/server/ollama/split-text';
import type { TranscriptLine } from './read-transcript';

export interface Part {
  /** Masked. Several only when one message is too long for the model. */
  prompts: string[];
  /** The byte after its last line. */
  end: number;
}

/** Packs whole messages into prompts. A part ends with a line, so work can resume after it. */
export async function* partsOf(
  lines: AsyncIterable<TranscriptLine>,
  onClipped: () => void,
): AsyncGenerator<Part> {
  let text = '';
  let end = 0;
  for await (const line of lines) {
    if (line.message) {
      const message = `${redact(line.message)}\n\n`;
      if (text && Buffer.byteLength(text + message) > PROMPT_BYTES) {
        yield { prompts: splitText(text, PROMPT_BYTES), end };
        text = '';
      }
      text += message;
    }
    end = line.end;
    if (line.clipped) onClipped();
  }
  if (end > 0) yield { prompts: splitText(text, PROMPT_BYTES), end };
}
