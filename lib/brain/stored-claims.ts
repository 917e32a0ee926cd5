import { memoize, oncePer } from '@/lib/base/memoize';
import type { Brain } from './brain';
import { toClaim, type Claim, type ClaimQuery, type Claims } from './claim';
import type { Row } from './row';
import { AMONG, selectedList, type Selection } from './selected-list';

interface ClaimRow {
  row: string;
  path: string | null;
  isInFile: number;
  changedAt: number | null;
}

const NEWEST = 'openedAt DESC, id';
const LAST_CHANGED = 'changedAt DESC, id';

/** An unchanged claim stays the same object, so what was worked out from it is kept. */
const parseClaim = memoize((json): Claim => {
  const { row, path, isInFile, changedAt } = JSON.parse(json) as ClaimRow;
  const claim = toClaim(JSON.parse(row) as Row, isInFile ? (path ?? undefined) : undefined);
  return { ...claim, path: path ?? undefined, changedAt: changedAt ?? undefined };
});

const toStoredClaim = ({ row, path, isInFile, changedAt }: ClaimRow) =>
  parseClaim(JSON.stringify({ row, path, isInFile, changedAt }));

/** Processes with different databases share the table, so each row names the one that it was joined with. */
export function claimsWhere(
  brain: Brain,
  { where = 'true', values = [], order = NEWEST }: Partial<Selection>,
) {
  const ours = { where: `source = ? AND ${where}`, values: [brain.claimSource(), ...values] };
  return selectedList(brain, { table: 'claims', ...ours, order }, toStoredClaim);
}

function selectionFor(query: ClaimQuery): Partial<Selection> {
  switch (query.by) {
    case 'unended':
    case 'ended':
      return { where: 'isEnded = ?', values: [Number(query.by === 'ended')] };
    case 'changed':
      return { order: LAST_CHANGED };
    case 'coldStart':
      return { where: 'coldStart >= ?', values: [Number(!!query.passed)] };
    case 'span': {
      const span = [query.from, Math.min(query.to, Number.MAX_SAFE_INTEGER)];
      const where = `rowid IN (SELECT rowid FROM claims WHERE source = ?1 AND openedAt >= ?2 AND openedAt < ?3
        UNION SELECT rowid FROM claims WHERE source = ?1 AND changedAt >= ?2 AND changedAt < ?3)`;
      return { where, values: span, order: `+${NEWEST}` };
    }
    case 'project': {
      const where = query.asLabel ? 'projectByLabel = ?' : 'projectByPath = ?';
      return { where, values: [query.key], order: LAST_CHANGED };
    }
    case 'sessions': {
      // In English: this is SQL.
      const where = `session ${AMONG}`;
      return { where, values: [query.keys], order: `+${NEWEST}` };
    }
    case 'name':
      return { where: 'name = ?', values: [query.key] };
  }
}

export const storedClaimsOf = oncePer((brain: Brain): Claims => ({
  get: (id) => claimsWhere(brain, { where: 'id = ?', values: [id] }).slice(0, 1)[0],
  find: (query) => claimsWhere(brain, selectionFor(query)),
}));
