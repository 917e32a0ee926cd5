import { expect, it } from 'vitest';
import { maskHidesCommand, redact } from './mask';

it('tells when a mask would hide what a shell runs', () => {
  const hiding = `echo -----BEGIN ${'PRIVATE'} KEY-----\nrm -rf /home/ada/code/shop`;
  expect(redact(hiding)).not.toContain('rm -rf');
  expect(maskHidesCommand(hiding)).toBe(true);
  expect(maskHidesCommand(`echo ghp_${'aB3dE6gH9'.repeat(4)} >> log`)).toBe(false);
});
