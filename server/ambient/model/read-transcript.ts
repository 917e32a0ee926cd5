import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { isWorkerPrompt } from '@/lib/contract/worker-prompt';
import { followedProgram } from '@/server/agents/followed-program';
import { attempt } from '@/server/system/faults';
import { BOOT_LINE } from '@/server/transcripts/boot-line';
import { EDITING_TOOLS, type Entry } from '@/server/transcripts/entry';
import { LineCursor, type Line } from '@/server/transcripts/line-cursor';

// All in English: the local model reads it.

/** A session's subject is among its first words, or nowhere. */
const TITLE_WITHIN_BYTES = 4 * 1024 * 1024;

export interface TranscriptLine {
  /** As `who: what`, not yet masked. Empty for a line that is not worth distilling. */
  message: string;
  /** The byte after it. */
  end: number;
  clipped: boolean;
}

async function* mapLines<T>(
  file: string,
  from: number,
  signal: AbortSignal,
  map: (line: Line) => T,
): AsyncGenerator<T> {
  const cursor = new LineCursor(file, from);
  for (let more = true; more; await breathe(undefined, { signal })) {
    const mapped: T[] = [];
    more = cursor.step((line) => mapped.push(map(line)));
    yield* mapped;
  }
}

/** The lines from the byte `from` on, each with what it says. */
function entriesOf(file: string, from: number, signal: AbortSignal) {
  const reader = followedProgram.newReader();
  return mapLines(file, from, signal, ({ bytes, ...line }) => ({
    ...line,
    entry: reader.read(bytes),
  }));
}

/** What `/branch` copied is distilled from the session that it came from. */
function messageOf(entry: Entry | undefined): string {
  if (!entry || entry.copied) return '';
  if (entry.kind === 'prompt') return `user: ${entry.text}`;
  if (entry.kind !== 'reply') return '';
  const who = entry.sidechain ? 'subagent' : 'assistant';
  const edits = entry.tools
    .filter(({ name }) => EDITING_TOOLS.includes(name))
    .map(
      ({ name, input }) =>
        `${who} ${name === 'Write' ? 'wrote' : 'edited'} ${String(input.file_path ?? input.notebook_path)}`,
    );
  return [...(entry.text ? [`${who}: ${entry.text}`] : []), ...edits].join('\n');
}

/** The lines from the byte `from` on. A last line that is still being written is left out. */
export async function* readTranscript(file: string, from: number, signal: AbortSignal) {
  for await (const { entry, end, clipped } of entriesOf(file, from, signal))
    yield { message: messageOf(entry), end, clipped } satisfies TranscriptLine;
}

/** Its own title if it has one, else the first thing that the person asked. */
export async function titleOf(file: string, signal: AbortSignal): Promise<string | undefined> {
  let asked: string | undefined;
  const titles = new Map<string | undefined, string>();
  for await (const { entry, end } of entriesOf(file, 0, signal)) {
    if (entry?.kind === 'title' && !entry.ofLine) return entry.text;
    if (entry?.kind === 'title') titles.set(entry.ofLine, entry.text);
    if (titles.has(entry?.line)) return titles.get(entry?.line);
    if ((entry?.kind === 'prompt' || entry?.kind === 'brief') && !entry.copied)
      asked ||= entry.text.replace(BOOT_LINE, '');
    if (end > TITLE_WITHIN_BYTES) break;
  }
  return asked || undefined;
}

/** Whether a run's worker, or a subagent of one, wrote it. Nothing in it is the person's words. */
export async function isByWorker(file: string, signal: AbortSignal): Promise<boolean> {
  const session = file.replace(/[\\/]subagents[\\/](?!.*[\\/]subagents[\\/]).*$/, '.jsonl');
  for await (const { entry } of entriesOf(existsSync(session) ? session : file, 0, signal)) {
    if (entry?.kind === 'prompt' && !entry.copied) return isWorkerPrompt(entry.text);
  }
  return false;
}

const textSchema = z.string().trim().min(1);
const textBlockSchema = z.object({ type: z.literal('text'), text: textSchema });
const isText = (block: unknown) => textBlockSchema.safeParse(block).success;
const wordsSchema = z.object({
  message: z.object({
    role: z.string(),
    content: z.union([textSchema, z.array(z.unknown()).refine((blocks) => blocks.some(isText))]),
  }),
});

const hasWords = (json: string) => attempt(() => wordsSchema.parse(JSON.parse(json)));

/**
 * Of the whole first line that has anyone's words, whose id and time tell equal openings apart. Saved
 * positions are kept under it, so which line that is must never change.
 */
export async function fingerprintOf(
  file: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  for await (const json of mapLines(file, 0, signal, ({ bytes }) => bytes.toString().trim())) {
    if (hasWords(json)) return createHash('sha256').update(json).digest('hex').slice(0, 32);
  }
  return undefined;
}
