import { expect, test } from 'vitest';
import type { ClaimView } from '@/lib/contract/views/claims';
import { axisSpan, axisTicks, heldSpan, nestClaims, position } from './timeline';

const claim = (fields: Partial<ClaimView>) =>
  ({ parent: null, openedAt: null, closedAt: null, ...fields }) as ClaimView;
const outline = (claims: ClaimView[]) =>
  nestClaims(claims).map(({ claim, depth }) => '-'.repeat(depth) + claim.id);
const at = (hour: number) => Date.UTC(2026, 0, 1, hour);
const iso = (hour: number) => new Date(at(hour)).toISOString();

test('a family takes the place of its first member', () => {
  const claims = [
    claim({ id: 'child', parent: 'root' }),
    claim({ id: 'other' }),
    claim({ id: 'root' }),
  ];
  expect(outline(claims)).toEqual(['root', '-child', 'other']);
});

test('orphans and cycles are each shown once', () => {
  const parents = { a: 'b', b: 'a', self: 'self', orphan: 'gone' };
  const claims = Object.entries(parents).map(([id, parent]) => claim({ id, parent }));
  expect(outline(claims)).toEqual(['b', '-a', 'self', 'orphan']);
});

test('a bar ends now, at the close or at the expiry', () => {
  const end = (fields: Partial<ClaimView>) =>
    heldSpan(claim({ openedAt: iso(1), expiresAt: iso(5), ...fields }), at(9))?.end;
  expect(end({ active: true })).toBe(at(9));
  expect(end({ closedAt: iso(2) })).toBe(at(2));
  expect(end({ stale: true })).toBe(at(5));
  expect(end({ openedAt: null })).toBeUndefined();
});

test.each([0, 3, 30, 900, 90_000])('an axis of %i hours holds its claim and has ticks', (hours) => {
  const axis = axisSpan([claim({ openedAt: iso(0), active: true })], at(hours));
  expect(position(at(0), axis)).toBeGreaterThan(0);
  expect(position(at(hours), axis)).toBeLessThan(100);
  expect(axisTicks(axis).length).toBeGreaterThan(1);
});
