import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { parseJson } from '@/lib/base/json/parse';
import { digestSchema } from '@/lib/brain/live';
import { attempt } from '@/server/system/faults';
import { stateSchema } from './digester';
import type { FileRecord } from './file-job';
import type { SessionRows } from './session-rows';

const AT_ONCE = 200;
const FILES = { reads: true, edits: true } as const;
const filesSchema = digestSchema.pick(FILES).catch({ reads: {}, edits: {} });
const headSchema = z.object({
  file: z.string(),
  head: z.object({ summary: digestSchema.omit(FILES) }),
});

// Either of two marks tells where a transcript's head or a line begins, in case one is damaged.
const NEXT_HEAD = /[^](?=\{"file":")|(?:(?<="transcripts":)\[|(?<=\}\}),)(?=[^]{9}[^"]*","head":)/;
const NEXT_LINE = /(?<=\})\n|[^:](?=\{"re(?:ads|plies)":)/;

function recordOf(head: string, files = ''): FileRecord[] {
  const read = headSchema.safeParse(parseJson(head)).data;
  if (!read) return [];
  const { summary } = read.head;
  // In English: the prompt of a warm-up.
  const warmUp = !!summary.subagent && summary.topic === 'Warmup';
  const digest = { ...summary, ...filesSchema.parse(parseJson(files)), warmUp };
  // With no size and no mark, a transcript that still exists is read again from its start.
  const place = { size: -1, modifiedAt: 0, offset: 0, mark: '' };
  return [{ file: read.file, ...place, state: stateSchema.parse({ digest }) }];
}

/**
 * Moves `sessions.jsonl` into the store. Its first line lists the transcripts, and each has two more
 * lines, the first with its files. They are parsed one by one, so that damage costs only what it hit.
 */
export function* migrateSessions(file: string, rows: Pick<SessionRows, 'keep'>): Generator<void> {
  const text = attempt(() => readFileSync(file, 'utf8'));
  if (text === undefined) return;
  const [heading = '', ...lines] = text.split(NEXT_LINE);
  yield;
  const [opening = '', ...heads] = heading.slice(0, -']}'.length).split(NEXT_HEAD);
  let kept = 0;
  for (let from = 0; from < heads.length; from += AT_ONCE) {
    yield;
    const records = heads
      .slice(from, from + AT_ONCE)
      .flatMap((head, index) => recordOf(head, lines[2 * (from + index)]));
    rows.keep(records);
    kept += records.length;
  }
  const intact = opening.startsWith(
    `{"version":1,"checksum":${crc32(text.slice(heading.length + 1))},`,
  );
  if (intact && kept === heads.length) return rmSync(file, { force: true });
  const copy = `${file}.${Date.now()}.unread`;
  attempt(() => renameSync(file, copy));
  console.error(
    `cosmos: The old index of sessions is damaged. ${kept} transcripts were read from it, and it is kept as ${copy}.`,
  );
}

/** A damaged index that was set aside has titles and last words too, and cannot be edited. */
export function removeUnreadCopies(folder: string, session = ''): void {
  for (const name of readdirSync(folder).filter((each) => /^sessions\.jsonl\..*unread$/.test(each)))
    if (readFileSync(join(folder, name)).includes(session)) rmSync(join(folder, name));
}
