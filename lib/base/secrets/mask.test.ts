import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changedSpans } from '../json/changed-spans';
import { maskedJsonWriter, maskHidesCommand, maskText, redact } from './mask';

it('tells when a mask would hide what a shell runs', () => {
  const hiding = `echo -----BEGIN ${'PRIVATE'} KEY-----\nrm -rf /home/ada/code/shop`;
  expect(redact(hiding)).not.toContain('rm -rf');
  expect(maskHidesCommand(hiding)).toBe(true);
  expect(maskHidesCommand(`echo ghp_${'aB3dE6gH9'.repeat(4)} >> log`)).toBe(false);
});

const noise = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const rows = Array.from({ length: 400 }, (_, id) => `row ${id}, with some words, and ${id} more`);

it('masks each state of a value as if it had seen no other', () => {
  // Neither half is a credential, so an edit makes one with text that was already scanned.
  const halves = fc.constantFrom(
    ['ghp_', noise],
    ['password: ', noise],
    [`token${' '.repeat(20)}`, `= "${noise}"`],
    ['postgres://app', `:${noise}@db`],
    ['-----BEGIN PRIVATE', ` KEY-----\n${noise},${noise}`],
  );
  const edit = fc.record({ at: fc.nat(rows.length - 1), halves, drop: fc.nat(30) });
  let masked = 0;
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
      const write = maskedJsonWriter();
      const data = [...rows];
      for (const { at, halves, drop } of edits) {
        const [head, tail] = halves;
        const whole = head + tail;
        data.splice(at >> 1, drop);
        for (const text of [head, whole, whole, tail, whole, `${head},${tail}`, whole, '']) {
          data[at % data.length] = text;
          const json = write(data);
          expect(json).toBe(JSON.stringify(data.map(maskText)));
          if (json.includes('•••masked')) masked++;
        }
      }
    }),
    { seed: 17, numRuns: 150 },
  );
  expect(masked).toBeGreaterThan(600);
});

it('scans little after two edits that are far apart', () => {
  const after = JSON.stringify(rows.with(3, 'first').with(390, 'second'));
  const scanned = changedSpans(JSON.stringify(rows), after).join();
  expect(scanned).toMatch(/first.*second/);
  expect(scanned.length).toBeLessThan(after.length / 5);
});
