import { keyword } from '@/lib/base/text/slips';
import { HOUR, parseDuration, parseTime } from '@/lib/base/time';
import { say, type Text } from '@/lib/contract/message';
import type { Row } from './row';

export const DEFAULT_TTL_HOURS = 4;

export const CLAIM_STATUSES = ['open', 'waiting_human', 'paused', 'stale', 'closed', 'failed'];

/** What people and models write in place of each status, in English and in French. */
const OTHER_WORDS: [string, RegExp][] = [
  ['open', /^(opened|active|actif|in_progress|ouverte?|en_cours)$/],
  ['waiting_human', /^(waiting|en_attente)$/],
  ['paused', /^(pause|en_pause)$/],
  ['stale', /^(expired|expiree?)$/],
  [
    'closed',
    /^(close|done|completed?|finished|cancell?ed|fermee?|terminee?|clos|finie?|annulee?)$/,
  ],
  ['failed', /^(fail|echec|echouee?)$/],
];

function writtenStatus({ status }: Row): string | undefined {
  if (status === undefined || CLAIM_STATUSES.includes(status)) return status;
  const word = keyword(status);
  return OTHER_WORDS.find(([, pattern]) => pattern.test(word))?.[0] ?? (word || undefined);
}

/** A `closed_at` ends a claim whatever its status, unless it was opened again after that time. */
export function statusOf(row: Row, zoneless: 'utc' | 'local'): string {
  const written = writtenStatus(row);
  if (written === undefined) return row.closed_at ? 'closed' : 'open';
  if (written === 'closed' || written === 'failed') return written;
  const closedAt = parseTime(row.closed_at, zoneless);
  const isClosed = closedAt !== undefined && closedAt >= (parseTime(row.opened_at, zoneless) ?? 0);
  return isClosed ? 'closed' : written;
}

/** In milliseconds. */
export function lifetimeOf(row: Row): number {
  return parseDuration(row.ttl_hours, HOUR) || DEFAULT_TTL_HOURS * HOUR;
}

/** What in a claim's status or lifetime is not understood, or contradicts the rest. */
export function doubtsAbout(row: Row, zoneless: 'utc' | 'local'): { key: string; message: Text }[] {
  const written = writtenStatus(row);
  const doubts = [];
  if (written !== undefined && written !== statusOf(row, zoneless)) {
    const message = say('brain.claim-status-contradicted');
    doubts.push({ key: 'status', message });
  } else if (written !== undefined && !CLAIM_STATUSES.includes(written)) {
    const message = say('brain.unknown-claim-status', { claimStatuses: CLAIM_STATUSES.join(', ') });
    doubts.push({ key: 'status', message });
  }
  if (row.ttl_hours !== undefined && !parseDuration(row.ttl_hours, HOUR)) {
    const message = say('brain.ttl-invalid', { defaultTtlHours: DEFAULT_TTL_HOURS });
    doubts.push({ key: 'ttl_hours', message });
  }
  return doubts;
}
