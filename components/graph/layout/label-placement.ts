export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A label that wants to sit beside the disc at (x, y), or on the point itself when the radius is 0. */
export interface LabelRequest extends Box {
  radius: number;
}

const CELL = 64;
const GAP = 2;

// Where the label's centre goes, in order of preference: below, above, beside, then the corners.
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const;

export const overlaps = (a: Box, b: Box, gap = 0) =>
  a.x < b.x + b.width + gap &&
  b.x < a.x + a.width + gap &&
  a.y < b.y + b.height + gap &&
  b.y < a.y + a.height + gap;

/** First come, first served. A grid keeps the cost of a request independent of how many came before. */
export class LabelBoard {
  private readonly cells = new Map<number, Box[]>();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** Keeps labels off this box. */
  reserve(box: Box): void {
    for (const key of cellsUnder(box)) {
      const cell = this.cells.get(key);
      if (cell) cell.push(box);
      else this.cells.set(key, [box]);
    }
  }

  place({ x, y, radius, width, height }: LabelRequest): Box | null {
    for (const [across, down] of SIDES) {
      const reach = radius + GAP + 1;
      const left = radius ? x + across * (reach + width / 2) : x;
      const top = radius ? y + down * ((across ? radius / 2 : reach) + height / 2) : y;
      const box = {
        x: Math.round(left - width / 2),
        y: Math.round(top - height / 2),
        width,
        height,
      };
      // A label above or below its node may slide along to stay on screen.
      if (!across) box.x = Math.max(0, Math.min(box.x, Math.floor(this.width - width)));
      if (this.isFree(box)) {
        this.reserve(box);
        return box;
      }
    }
    return null;
  }

  private isFree(box: Box): boolean {
    if (
      box.x < 0 ||
      box.y < 0 ||
      box.x + box.width > this.width ||
      box.y + box.height > this.height
    )
      return false;
    return cellsUnder(box).every(
      (key) => !this.cells.get(key)?.some((other) => overlaps(box, other, GAP)),
    );
  }
}

function cellsUnder({ x, y, width, height }: Box): number[] {
  const keys: number[] = [];
  for (let column = Math.floor((x - GAP) / CELL); column * CELL <= x + width + GAP; column++) {
    for (let row = Math.floor((y - GAP) / CELL); row * CELL <= y + height + GAP; row++)
      keys.push(column * 1024 + row);
  }
  return keys;
}
