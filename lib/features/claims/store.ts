import { iso } from '@/lib/base/text/time';
import type { Brain, Row } from '@/lib/brain/brain';
import { generationOf } from '@/lib/brain/generation';
import { Refusal } from '@/lib/contract/errors';

/** The widths of Dolt's columns. */
const LONGEST = { sess_id: 128, type: 64, scope: 512, project: 128, parent_sess: 128 };

/** UTC with no zone, the one form that CORTEX's scripts parse. */
export function databaseTime(time: number): string {
  return iso(time).slice(0, 19).replace('T', ' ');
}

/** A server that does not answer is not waited for. A locked file is, by the write itself. */
export function checkDatabaseAnswers(brain: Brain): void {
  const { store, stale } = brain.database();
  if (!stale || store?.kind !== 'dolt') return;
  const cause = brain.sourceTroubles().find(({ code }) => code.startsWith('database_'));
  throw new Refusal(
    'unavailable',
    `${cause?.message ?? 'The Dolt server has not answered yet.'} Nothing was written.`,
  );
}

/** Whether a new claim is a row. Otherwise it is a file. */
export function opensInDatabase(brain: Brain): boolean {
  checkDatabaseAnswers(brain);
  if (brain.database().store) return true;
  if (!generationOf(brain).claimsNeedDatabase) return false;
  throw new Refusal(
    'unavailable',
    "This brain keeps claims in a database, and has none with CORTEX's claims table yet. Run CORTEX's setup, then try again.",
  );
}

/** Refuses a row that the database would not hold, or that CORTEX's scripts could not close. */
export function checkRowFits(brain: Brain, id: string, fields: Row): void {
  const { store } = brain.database();
  if (!generationOf(brain).claimIds.test(id)) {
    throw new Refusal(
      'invalid',
      'In this brain a claim\'s id is "sess-" and then letters, digits, dots or dashes, such as sess-20260322-1400-work.',
    );
  }
  if (store?.branch && !id.endsWith(`.${store.branch}`)) {
    throw new Refusal(
      'invalid',
      `This machine writes on a branch, so its claims end in that branch's name. Use ${id}.${store.branch}.`,
    );
  }
  const row: Row = { ...fields, sess_id: id };
  const tooLong = Object.entries(LONGEST).find(([key, most]) => (row[key]?.length ?? 0) > most);
  if (tooLong && store?.kind === 'dolt') {
    const [key, most] = tooLong;
    throw new Refusal('invalid', `A claim's ${key} holds at most ${most} characters. Shorten it.`);
  }
}
