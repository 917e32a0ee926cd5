import { iso, MINUTE } from '@/lib/base/time';
import type { Brain } from '@/lib/brain/brain';
import type { Claim } from '@/lib/brain/claim';
import { generationOf } from '@/lib/brain/public-facts';
import type { Row } from '@/lib/brain/row';
import { Refusal } from '@/lib/contract/errors';
import { say } from '@/lib/contract/message';
import { invalid } from '@/lib/contract/refusals';

/** The widths of Dolt's columns. */
const LONGEST = { sess_id: 128, type: 64, scope: 512, project: 128, parent_sess: 128 };

/** UTC with no zone, the one form that CORTEX's scripts parse. */
export function databaseTime(time: number): string {
  return iso(time).slice(0, 19).replace('T', ' ');
}

/** What every row gets when its claim ends. CORTEX's doctor fails on one that has no duration. */
export function closingFields(brain: Brain, claim: Claim, result: string): Row {
  const now = brain.now();
  return {
    status: 'closed',
    closed_at: databaseTime(now),
    [generationOf(brain).claimResultColumn]: result,
    duration_min: String(Math.max(1, Math.floor((now - (claim.openedAt ?? now)) / MINUTE))),
  };
}

/** A server that does not answer is not waited for. A locked file is, by the write itself. */
export function checkDatabaseAnswers(brain: Brain): void {
  const { store, stale } = brain.database();
  if (!stale || store?.kind !== 'dolt') return;
  const cause = brain.sourceTroubles().find(({ code }) => code.startsWith('database_'));
  throw new Refusal(
    'unavailable',
    say('claims.refused-unwritten', { message: cause?.message ?? say('claims.dolt-pending') }),
  );
}

/** Whether a new claim is a row. Otherwise it is a file. */
export function opensInDatabase(brain: Brain): boolean {
  checkDatabaseAnswers(brain);
  if (brain.database().store) return true;
  if (!generationOf(brain).claimsNeedDatabase) return false;
  throw new Refusal('unavailable', say('claims.database-missing'));
}

/** Refuses a row that the database would not hold, or that CORTEX's scripts could not close. */
export function checkRowFits(brain: Brain, id: string, fields: Row): void {
  const { store } = brain.database();
  if (!generationOf(brain).claimIds.test(id)) throw invalid('claims.id-format');
  if (store?.branch && !id.endsWith(`.${store.branch}`))
    throw invalid('claims.id-needs-branch', { id, branch: store.branch });
  const row: Row = { ...fields, sess_id: id };
  const tooLong = Object.entries(LONGEST).find(([key, most]) => (row[key]?.length ?? 0) > most);
  if (tooLong && store?.kind === 'dolt') {
    const [key, most] = tooLong;
    throw invalid('claims.field-too-long', { key, most });
  }
}
