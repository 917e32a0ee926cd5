import { expect, it } from 'vitest';
import { originalOf } from './copies';

it.each([
  'KERNEL 2.md',
  'KERNEL (1).md',
  'KERNEL copy.md',
  'KERNEL copy 2.md',
  'KERNEL - Copie (2).md',
  'Copy of KERNEL.md',
  "KERNEL (Sam's conflicted copy 2026-03-22).md",
  'KERNEL.sync-conflict-20260322-140000-ABCDEFG.md',
  '.stversions/KERNEL~20260322-140000.md',
  '.syncthing.KERNEL.md.tmp',
  'KERNEL-DESKTOP-4F2A.md',
  'KERNEL_LOCAL_4711.md',
  'KERNEL.md~',
  'KERNEL.md.bak',
  'KERNEL.md.orig',
  '.KERNEL.md.swp',
  '#KERNEL.md#',
  '._KERNEL.md',
  'KERNEL.md.conflict-9f2c',
])('takes %s for a copy of KERNEL.md', (path) => {
  expect(originalOf(path)).toBe('KERNEL.md');
});

it('finds the original in a copied folder, and leaves ordinary names alone', () => {
  expect(originalOf('profil 2/capital.md')).toBe('profil/capital.md');
  for (const path of [
    'kernel-notes.md',
    'wiki/copy.md',
    '.env.local',
    'claims/sess-20260322-1400.yml',
  ]) {
    expect(originalOf(path)).toBe(path);
  }
});
