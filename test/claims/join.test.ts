import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { toClaim } from '@/lib/brain/claim';
import { claimPath, claimShelving } from '@/lib/brain/claim-files';
import { ClaimJoin } from '@/lib/brain/claim-join';
import { NOTHING_SETTLED } from '@/lib/brain/shelf';
import { PagedRecords } from '@/server/engine/files/paged-records';

const SAVED_AT = 7;

function inParis() {
  vi.stubEnv('TZ', 'Europe/Paris');
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** The same files, once as ordinary ones and once settled. */
function joins(files, rows) {
  const claims = files.map((row) => toClaim(row, claimPath(row.sess_id)));
  const shelf = PagedRecords.of(
    claimShelving,
    claims.map(({ id, row, openedAt = 0 }) => ({ id, row, openedAt, savedAt: SAVED_AT })),
  );
  return [
    new ClaimJoin(rows, new Map(claims.map((claim) => [claim.id, claim])), NOTHING_SETTLED),
    new ClaimJoin(structuredClone(rows), new Map(), shelf),
  ];
}

it.each([
  ['2026-03-22T10:00:00.900Z', '2026-03-22 10:00:00', 'ann'],
  ['2026-03-22T10:00:00.900Z', '2026-03-22 10:00:01', 'ann'],
  ['2026-03-22T10:00', '2026-03-22 10:00:00', 'ann'],
  ['2026-03-22T10:00', '2026-03-22 09:00:00', 'ann'],
  ['2026-03-22T10:00:00Z', '2026-03-22 10:00:01', undefined],
  ['2026-03-22T10:00:00Z', '2026-03-22 09:00:00', undefined],
])('with a file opened at %s, gives a row opened at %s the holder %s', (inFile, inRow, holder) => {
  inParis();
  const claim = { sess_id: 'a', status: 'closed' };
  const both = joins(
    [{ ...claim, opened_at: inFile, opened_by: 'ann' }],
    [{ ...claim, opened_at: inRow }],
  );
  expect(both.map((join) => join.get('a').row.opened_by)).toEqual([holder, holder]);
});

it('gives the same claims, listed or whole, whether their files are settled or not', () => {
  inParis();
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const time = maybe('2026-03-22T10:00', '2026-03-22 09:00:00', '2026-03-22T10:00:00.5Z', 'soon');
  const claims = (status) =>
    fc.uniqueArray(
      fc.record({
        sess_id: fc.constantFrom('a', 'b', 'c'),
        status,
        opened_at: time,
        closed_at: time,
        scope: maybe('wiki/', 'a, b'),
        ttl_hours: maybe('2'),
        cold_start_kpi_pass: maybe('true', '0'),
      }),
      { selector: ({ sess_id }) => sess_id },
    );
  const [files, rows] = [fc.constantFrom('closed', 'failed'), maybe('open', 'closed')].map(claims);
  fc.assert(
    fc.property(files, rows, (...given) => {
      const [plain, settled] = joins(...given);
      expect(settled.listed).toHaveLength(plain.values().length);
      for (const { id, status, openedAt, closedAt, coldStartPassed } of settled.listed) {
        const whole = plain.get(id);
        expect(whole).toMatchObject({ status, openedAt, closedAt, coldStartPassed });
        expect(settled.get(id)).toEqual(whole);
        for (const join of [plain, settled])
          expect(join.savedAt(id, { file: () => ({ modifiedAt: SAVED_AT }) })).toBe(
            whole.path && SAVED_AT,
          );
      }
    }),
    { seed: 12, numRuns: 2000 },
  );
});
