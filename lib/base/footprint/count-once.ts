import type { Size } from '@/lib/contract/common';
import type { Piece } from '@/lib/contract/views/sessions';
import { sumOf } from '../lists';

export const NO_SIZE: Size = { bytes: 0, lines: 0, tokens: 0 };

export function sumSizes(sizes: readonly Size[]): Size {
  const sum = (unit: keyof Size) => sumOf(sizes, (size) => size[unit]);
  return { bytes: sum('bytes'), lines: sum('lines'), tokens: sum('tokens') };
}

export function covers(outer: Piece, inner: Piece): boolean {
  return outer.file === inner.file && outer.start <= inner.start && outer.end >= inner.end;
}

/**
 * What each piece adds to those before it, so that no byte counts twice. Sections nest or are
 * apart, never partly overlapping. The browser runs this too, to move the meter during a drag.
 */
export function countOnce(pieces: readonly (Piece | null)[]): Size[] {
  const counted = new Map<string, Piece[]>();
  return pieces.map((piece) => {
    if (!piece) return NO_SIZE;
    const earlier = counted.get(piece.file) ?? [];
    if (earlier.some((other) => covers(other, piece))) return NO_SIZE;
    counted.set(piece.file, [...earlier.filter((other) => !covers(piece, other)), piece]);
    const inside = sumSizes(earlier.filter((other) => covers(piece, other)));
    const rest = (unit: keyof Size) => Math.max(0, piece[unit] - inside[unit]);
    return { bytes: rest('bytes'), lines: rest('lines'), tokens: rest('tokens') };
  });
}

export function percentOf(tokens: number, contextWindow: number): number {
  return Math.round((tokens / contextWindow) * 1000) / 10;
}
