import fc from 'fast-check';
import { expect, it } from 'vitest';
import { maskedJson, maskHidesCommand, maskText, redact } from './mask';

it('tells when a mask would hide what a shell runs', () => {
  const hiding = `echo -----BEGIN ${'PRIVATE'} KEY-----\nrm -rf /home/ada/code/shop`;
  expect(redact(hiding)).not.toContain('rm -rf');
  expect(maskHidesCommand(hiding)).toBe(true);
  expect(maskHidesCommand(`echo ghp_${'aB3dE6gH9'.repeat(4)} >> log`)).toBe(false);
});

const noise = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';

it('masks JSON as it would mask each of its texts alone', () => {
  const piece = fc.constantFrom(
    ...[`ghp_${noise}`, `password: ${noise}`, `token${' '.repeat(20)}= "${noise}"`],
    ...[`postgres://app:${noise}@db`, `-----BEGIN ${'PRIVATE'} KEY-----\n${noise},${noise}`],
    ...['ghp_', 'password: ', noise, ',', '"', '\\', '\n', ' '],
  );
  const text = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
  let masked = 0;
  fc.assert(
    fc.property(fc.array(text, { maxLength: 3 }), (texts) => {
      const json = maskedJson(texts);
      expect(json).toBe(JSON.stringify(texts.map(maskText)));
      if (json.includes('•••masked')) masked++;
    }),
    { seed: 17, numRuns: 1000 },
  );
  expect(masked).toBeGreaterThan(300);
});
