import { plural, truncate } from '@/lib/base/text/lines';
import type { MemoryType, Packet } from '@/lib/contract/packet';

type Entry = Packet['payload']['context']['memory'][number];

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

function digestOf(
  dropped: Entry[],
  room: number,
  count: (text: string) => number,
): string | undefined {
  if (dropped.length === 0) return undefined;
  const kinds = PRIORITY.flatMap((type) => {
    const number = dropped.filter((entry) => entry.type === type).length;
    return number > 0 ? [`${type}: ${number}`] : [];
  });
  const lines = [`${plural(dropped.length, 'older record')} did not fit (${kinds.join(', ')}).`];
  let used = count(lines.join());
  for (const { seq, type, text } of dropped) {
    const line = `#${seq} ${type}: ${truncate(text, 120)}`;
    used += count(line) + 1;
    if (used > room) break;
    lines.push(line);
  }
  return lines.join('\n');
}

/** Chooses what a packet holds of a task's memory, within `budget` tokens. */
export function fitWindow(entries: Entry[], budget: number, count: (text: string) => number) {
  const cost = (entry: Entry) => count(JSON.stringify(entry));
  const total = entries.reduce((sum, entry) => sum + cost(entry), 0);
  if (total <= budget) return { memory: entries, digest: undefined, condensed: 0, tokens: total };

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
  const digest = digestOf(dropped, digestRoom, count);
  return {
    memory: [...kept, ...recent].sort((a, b) => a.seq - b.seq),
    digest,
    condensed: dropped.length,
    tokens: budget - digestRoom - room + count(digest ?? ''),
  };
}
