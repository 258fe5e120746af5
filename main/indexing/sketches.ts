import { PICTURE_SIDE } from '../../native-models/adapters/picture.ts';

/** A picture as a coarse grid of mean colours, which grain and compression do not move. */
export type Sketch = Float32Array;

const CELL = 4;
const GRID = PICTURE_SIDE / CELL;
/** A hand-held camera wanders by about this many cells in a second or two. */
const DRIFT_CELLS = 4;
/** Cells are compared in square regions, so that a small thing that enters the frame is not averaged away. */
const REGION = 6;
/** The most that any region may differ, in levels out of 255, as a base and as a share of its own detail. */
const TOLERATED_LEVELS = 4;
const TOLERATED_SHARE_OF_DETAIL = 0.7;

export function sketchOf(rgb: Uint8Array): Sketch {
  const sketch = new Float32Array(GRID * GRID * 3);
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const corner = 3 * CELL * (Math.floor(cell / GRID) * PICTURE_SIDE + (cell % GRID));
    for (let colour = 0; colour < 3; colour++) {
      let sum = 0;
      for (let y = 0, at = corner + colour; y < CELL; y++, at += 3 * PICTURE_SIDE)
        for (let x = 0; x < CELL; x++) sum += rgb[at + 3 * x]!;
      sketch[3 * cell + colour] = sum / CELL ** 2;
    }
  }
  return sketch;
}

/** The mean difference between a square of `a` and the same square of `b` moved by `dx` and `dy`. */
function difference(
  a: Sketch,
  b: Sketch,
  left: number,
  top: number,
  side: number,
  dx: number,
  dy: number,
  stride = 1,
): number {
  let [sum, count] = [0, 0];
  const shift = (dy * GRID + dx) * 3;
  for (let y = Math.max(top, -dy); y < Math.min(top + side, GRID, GRID - dy); y += stride) {
    const end = (y * GRID + Math.min(left + side, GRID, GRID - dx)) * 3;
    for (let at = (y * GRID + Math.max(left, -dx)) * 3; at < end; at += stride, count++)
      sum += Math.abs(a[at]! - b[at + shift]!);
  }
  return count > 0 ? sum / count : 0;
}

/** Whether `next` shows nothing that `last` does not, allowing for a camera that drifts a little. */
export function looksUnchanged(last: Sketch, next: Sketch): boolean {
  let best = { dx: 0, dy: 0, error: Infinity };
  for (let dy = -DRIFT_CELLS; dy <= DRIFT_CELLS; dy++) {
    for (let dx = -DRIFT_CELLS; dx <= DRIFT_CELLS; dx++) {
      const error = difference(last, next, 0, 0, GRID, dx, dy, 2);
      if (error < best.error) best = { dx, dy, error };
    }
  }
  for (let top = 0; top < GRID; top += REGION) {
    for (let left = 0; left < GRID; left += REGION) {
      // The drift is known only to the nearest cell, so a region may differ by part of its own detail.
      const detail = Math.max(
        difference(last, last, left, top, REGION, 1, 0),
        difference(last, last, left, top, REGION, 0, 1),
      );
      const error = difference(last, next, left, top, REGION, best.dx, best.dy);
      if (error > TOLERATED_LEVELS + TOLERATED_SHARE_OF_DETAIL * detail) return false;
    }
  }
  return true;
}
