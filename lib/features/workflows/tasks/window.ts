import { sumOf } from '@/lib/base/lists';
import { plural, truncate } from '@/lib/base/text/lines';
import type { MemoryType, Packet } from '@/lib/contract/packet';

// All in English: it goes into a packet, for a worker.

export type Entry = Packet['payload']['context']['memory'][number];

/** What the local model wrote of the entries `covers`. */
export interface Summary {
  covers: number[];
  text: string;
}

/** The share of the context window that a packet may fill. The rest is for the answer. */
export const WINDOW_SHARE = 0.7;
const ALWAYS_KEPT = 3;
const DIGEST_SHARE = 0.05;

/** What is kept first. Decisions are the last to go. */
const PRIORITY: MemoryType[] = [
  'decision',
  'intervention',
  'error',
  'handoff',
  'return',
  'escalate',
  'blocked_on',
  'checkpoint',
  'question',
  'lease_expired',
  'stale_token',
  'spawn',
  'status',
];

function summaryLine({ text }: Summary, room: number, count: (text: string) => number): string {
  let line = `Summary by a local model: ${text}`;
  while (line.length > 40 && count(line) > room)
    line = truncate(line, Math.floor(line.length * 0.8));
  return line;
}

function digestOf(
  dropped: Entry[],
  room: number,
  count: (text: string) => number,
  summary: Summary | undefined,
): string | undefined {
  if (dropped.length === 0) return summary && summaryLine(summary, room, count);
  const kinds = PRIORITY.flatMap((type) => {
    const number = dropped.filter((entry) => entry.type === type).length;
    return number > 0 ? [`${type}: ${number}`] : [];
  });
  const lines = [`${plural(dropped.length, 'older record')} did not fit (${kinds.join(', ')}).`];
  if (summary) lines.push(summaryLine(summary, room - count(lines.join()) - 1, count));
  let used = count(lines.join());
  for (const { seq, type, text } of dropped) {
    if (summary?.covers.includes(seq)) continue;
    const line = `#${seq} ${type}: ${truncate(text, 120)}`;
    used += count(line) + 1;
    if (used > room) break;
    lines.push(line);
  }
  return lines.join('\n');
}

/** Chooses what a packet holds of a task's memory, within `budget` tokens. `left` lacks a place or a payload. */
export function fitWindow(
  entries: Entry[],
  budget: number,
  count: (text: string) => number,
  summary?: Summary,
) {
  const cost = (entry: Entry) => count(JSON.stringify(entry));
  const total = sumOf(entries, (entry) => cost(entry));
  if (total <= budget)
    return { memory: entries, digest: undefined, condensed: 0, left: [], tokens: total };

  const digestRoom = Math.floor(budget * DIGEST_SHARE);
  let room = budget - digestRoom;
  // The last three always go, without their payload if even that is too much.
  const recent = entries
    .slice(-ALWAYS_KEPT)
    .reverse()
    .map((entry) => {
      const fitted =
        cost(entry) <= room
          ? entry
          : { ...entry, payload: { omitted: 'Too large for the window.' } };
      room -= cost(fitted);
      return fitted;
    });
  const older = entries
    .slice(0, -ALWAYS_KEPT)
    .sort((a, b) => PRIORITY.indexOf(a.type) - PRIORITY.indexOf(b.type) || b.seq - a.seq);
  const kept = new Set<Entry>();
  for (const entry of older) {
    if (cost(entry) > room) continue;
    room -= cost(entry);
    kept.add(entry);
  }
  const dropped = older.filter((entry) => !kept.has(entry));
  const digest = digestOf(dropped, digestRoom, count, summary);
  const emptied = entries.slice(-ALWAYS_KEPT).filter((entry) => !recent.includes(entry));
  return {
    memory: [...kept, ...recent].sort((a, b) => a.seq - b.seq),
    digest,
    condensed: dropped.length,
    left: [...emptied, ...dropped],
    tokens: budget - digestRoom - room + count(digest ?? ''),
  };
}
