import { locale, t } from '@/lib/client/words';
import type { ClaimView } from '@/lib/contract/views/claims';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const STEPS = [15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY];
const MOST_TICKS = 5;

export interface Span {
  start: number;
  end: number;
}

export interface ClaimRow {
  claim: ClaimView;
  depth: number;
}

/** Each claim under its parent. One whose parent is absent, or that is in a cycle, is a root. */
export function nestClaims(claims: ClaimView[]): ClaimRow[] {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const rows = new Map<string, ClaimRow>();

  function place(claim: ClaimView, depth: number) {
    if (rows.has(claim.id)) return;
    rows.set(claim.id, { claim, depth });
    for (const child of claims) if (child.parent === claim.id) place(child, depth + 1);
  }

  // A family takes the place of its first member, so live work stays on top of an ended parent.
  for (const claim of claims) {
    const line = new Set([claim]);
    for (const member of line) {
      const parent = byId.get(member.parent ?? '');
      if (parent) line.add(parent);
    }
    place([...line].at(-1) ?? claim, 0);
  }
  return [...rows.values()];
}

/** When the claim held: up to now, its close or its expiry. Null when it has no opening time. */
export function heldSpan(claim: ClaimView, now: number): Span | null {
  if (!claim.openedAt) return null;
  const start = Date.parse(claim.openedAt);
  const ended = claim.closedAt ?? (claim.stale ? claim.expiresAt : null) ?? claim.openedAt;
  return { start, end: Math.max(start, claim.active ? now : Math.min(now, Date.parse(ended))) };
}

/** The last `length` milliseconds, or with no length, everything that the claims cover. */
export function axisSpan(claims: ClaimView[], now: number, length?: number): Span {
  const spans = claims.flatMap((claim) => heldSpan(claim, now) ?? []);
  const end = length || spans.length === 0 ? now : Math.max(...spans.map((span) => span.end));
  const start = length ? now - length : Math.min(end - HOUR, ...spans.map((span) => span.start));
  const margin = (end - start) / 25;
  return { start: start - margin, end: end + margin };
}

/** A time's place on the axis, as a percentage. */
export function position(time: number, { start, end }: Span): number {
  return Math.min(100, Math.max(0, (100 * (time - start)) / (end - start)));
}

/** A few round local times along the axis, clear of its edges. */
export function axisTicks(axis: Span): number[] {
  const least = (axis.end - axis.start) / MOST_TICKS;
  const step = STEPS.find((size) => size >= least) ?? Math.ceil(least / DAY) * DAY;
  const shift = new Date(axis.end).getTimezoneOffset() * MINUTE;
  const first = Math.ceil((axis.start - shift) / step) * step + shift;
  return Array.from({ length: MOST_TICKS + 1 }, (_, index) => first + index * step).filter(
    (time) => position(time, axis) > 5 && position(time, axis) < 95,
  );
}

function tickLabel(time: number, axis: Span): string {
  const date = new Date(time);
  const length = axis.end - axis.start;
  if (length > 365 * DAY)
    return date.toLocaleDateString(locale, { month: 'short', year: 'numeric' });
  if (length > 2.5 * DAY || date.getHours() + date.getMinutes() === 0) {
    return date.toLocaleDateString(locale, { month: 'short', day: 'numeric' });
  }
  return date.toLocaleTimeString(locale, { timeStyle: 'short', hourCycle: 'h23' });
}

/** The ticks' labels, which make way for "now" when the axis reaches it. */
export function axisLabels(axis: Span, now: number): { time: number; text: string }[] {
  const ticks = axisTicks(axis).map((time) => ({ time, text: tickLabel(time, axis) }));
  if (now >= axis.end) return ticks;
  const clear = ticks.filter(({ time }) => position(now, axis) - position(time, axis) > 12);
  return [...clear, { time: now, text: t('claims.axis-now') }];
}
