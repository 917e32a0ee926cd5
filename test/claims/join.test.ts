import { expect, it, onTestFinished, vi } from 'vitest';
import { claimInRow } from '@/lib/brain/claim-join';

function inParis() {
  vi.stubEnv('TZ', 'Europe/Paris');
  onTestFinished(() => void vi.unstubAllEnvs());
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
  const file = {
    path: 'claims/a.yml',
    row: JSON.stringify({ ...claim, opened_at: inFile, opened_by: 'ann' }),
  };
  const { row } = claimInRow({ select: () => [file] }, { ...claim, opened_at: inRow });
  expect(row.opened_by).toBe(holder);
});
