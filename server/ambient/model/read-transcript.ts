import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { LineBuffer } from '@/server/transcripts/line-buffer';

const NEWLINE = 0x0a;
const READ_BYTES = 256 * 1024;

const entrySchema = z.object({
  message: z.object({ role: z.string(), content: z.union([z.string(), z.array(z.unknown())]) }),
});
const textBlockSchema = z.object({ type: z.literal('text'), text: z.string() });

export interface TranscriptLine {
  json: string;
  /** As `role: text`, not yet masked. Empty for a line that holds no text. */
  message: string;
  /** The byte after it. */
  end: number;
  clipped: boolean;
}

/** Undefined if the line is not JSON. */
function messageIn(json: string): string | undefined {
  let entry: unknown;
  try {
    entry = JSON.parse(json);
  } catch {
    return undefined;
  }
  const message = entrySchema.safeParse(entry).data?.message;
  if (!message) return '';
  const { role, content } = message;
  const texts =
    typeof content === 'string'
      ? [content]
      : content.flatMap((block) => textBlockSchema.safeParse(block).data?.text ?? []);
  const text = texts.join('\n').trim();
  return text && `${role}: ${text}`;
}

/** The lines from the byte `from` on. A last line that is still being written is left out. */
export async function* readTranscript(
  file: string,
  from: number,
  signal: AbortSignal,
): AsyncGenerator<TranscriptLine> {
  const stream = createReadStream(file, { start: from, highWaterMark: READ_BYTES, signal });
  let line = new LineBuffer();
  let position = from;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    let start = 0;
    for (let at = chunk.indexOf(NEWLINE); at !== -1; at = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, at));
      start = at + 1;
      const json = line.bytes().toString().trim();
      const message = messageIn(json) ?? '';
      yield { json, message, end: position + start, clipped: line.isClipped };
      line = new LineBuffer();
    }
    line.add(chunk.subarray(start));
    position += chunk.length;
  }
  const json = line.bytes().toString().trim();
  const message = messageIn(json);
  if (message !== undefined) yield { json, message, end: position, clipped: line.isClipped };
}

/** Of the whole line of the first message, whose id and time tell equal openings apart. */
export async function fingerprintOf(file: string, signal: AbortSignal) {
  for await (const { json, message } of readTranscript(file, 0, signal)) {
    if (message) return createHash('sha256').update(json).digest('hex').slice(0, 32);
  }
  return undefined;
}
