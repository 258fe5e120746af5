import type { GreyImage } from '../../../native-models/adapters/text.ts';
import { release } from '../../base/memory.ts';
import type { Box } from './boxes.ts';

// The cheap test for text. Along a line of letters, brightness swings up and down every few pixels, and just
// above and below the line it does not. Leaves, gravel and fences swing too, but have no such quiet margins.

const CELL_WIDTH = 8;
/** Every second row is looked at. */
const CELL_HEIGHT = 2;
const WINDOW_CELLS = 4;
/** The lower-case letters of the smallest text are this many cells high. */
const BAND_CELLS = 3;
/** A margin is looked for up to this many cells away. Taller text is found in the halved picture. */
const MARGIN_REACH = 6;
/** A smaller step from pixel to pixel is grain. */
const GRAIN = 6;
const FAINTEST_STROKE = 24;
const WIDEST_STROKE = 10;
const LEAST_SWING = 120;
const MARGIN_WEIGHT = 2;

/** For each cell, the sum of the swings in it that closely follow an opposite one, each counted as the lesser of the two. */
function swingsOf({ width, height, pixels }: GreyImage, columns: number): Uint16Array {
  const swings = new Uint16Array(columns * Math.ceil(height / CELL_HEIGHT));
  for (let y = 0; y < height; y += CELL_HEIGHT) {
    const [row, cells] = [y * width, (y / CELL_HEIGHT) * columns];
    let run = 0;
    let last = 0;
    let lastAt = 0;
    for (let x = 1, before = pixels[row]!; x < width; x++) {
      const value = pixels[row + x]!;
      let step = value - before;
      before = value;
      if (step < GRAIN && step > -GRAIN) step = 0;
      if (run === 0 || run * step > 0) {
        run += step;
        continue;
      }
      if (Math.abs(run) >= FAINTEST_STROKE) {
        if (run * last < 0 && x - lastAt <= WIDEST_STROKE)
          swings[cells + (((x - 1) / CELL_WIDTH) | 0)]! += Math.min(Math.abs(run), Math.abs(last));
        last = run;
        lastAt = x;
      }
      run = step;
    }
  }
  return swings;
}

export interface Window extends Box {
  /** By how much it, and the windows that lead up to it along its line, stand out from their margins. */
  score: number;
}

/** Small boxes that together cover what looks like text from 6 to about 16 pixels high. */
export function textLikeWindows(image: GreyImage): Window[] {
  const [columns, rows] = [Math.ceil(image.width / CELL_WIDTH), Math.ceil(image.height / CELL_HEIGHT)];
  const swings = swingsOf(image, columns);
  const windows: Window[] = [];
  // One column of windows, with quiet rows beyond the picture's top and bottom.
  const first = MARGIN_REACH + 1;
  const sums = new Int32Array(rows + 2 * first);
  let [scores, scoresBefore] = [new Float32Array(sums.length), new Float32Array(sums.length)];
  const quietest = (from: number, direction: number) => {
    let least = Infinity;
    for (let n = 0, at = from; n < MARGIN_REACH; n++, at += direction)
      least = Math.min(least, sums[at]! + sums[at + direction]!);
    return least / 2;
  };
  for (let column = 0; column < columns; column++) {
    for (let row = 0, cell = column; row < rows; row++, cell += columns)
      sums[first + row]! += swings[cell]! - (column >= WINDOW_CELLS ? swings[cell - WINDOW_CELLS]! : 0);
    [scores, scoresBefore] = [scoresBefore.fill(0), scores];
    for (let row = 0; row + BAND_CELLS <= rows; row++) {
      const at = first + row;
      const band = Math.min(sums[at]!, sums[at + 1]!, sums[at + 2]!);
      if (band < LEAST_SWING) continue;
      const margin = Math.max(quietest(at - 1, -1), quietest(at + BAND_CELLS, 1));
      const excess = band - MARGIN_WEIGHT * margin;
      if (excess < LEAST_SWING) continue;
      const score = excess + Math.max(...scoresBefore.subarray(at, at + BAND_CELLS));
      scores.fill(score, at, at + BAND_CELLS);
      windows.push({
        left: Math.max(0, column + 1 - WINDOW_CELLS) * CELL_WIDTH,
        top: row * CELL_HEIGHT,
        right: Math.min(image.width, (column + 1) * CELL_WIDTH),
        bottom: Math.min(image.height, (row + BAND_CELLS) * CELL_HEIGHT),
        score,
      });
      row += BAND_CELLS - 1;
    }
  }
  release(swings);
  return windows;
}
