import type { GreyImage } from '../../../native-models/adapters/text.ts';
import { mean } from '../../base/numbers.ts';
import type { Size } from '../../media/picture-filters.ts';
import { halveImage } from '../halve-image.ts';

/** How the picture moved between two frames, as shares of its longer side, and how much larger it got. */
export interface Motion {
  x: number;
  y: number;
  zoom: number;
}

/** A frame at full, half and quarter size. */
export type Levels = [GreyImage, GreyImage, GreyImage];

interface Box extends Size {
  left: number;
  top: number;
}

interface Match {
  x: number;
  y: number;
  /** The mean difference there, in levels out of 255. */
  error: number;
}

/** The picture is followed in square blocks, so many along its longer side. */
const BLOCKS = 6;
/** The camera is followed for up to this share of the frame. */
const FURTHEST = 0.35;
/** A block whose neighbouring pixels differ by less than this, across or down, has nothing to follow. */
const LEAST_DETAIL = 0.8;
const LEAST_BLOCKS = 3;
/** Fewer than this share of blocks are found again only after a cut. */
const FOUND_SHARE = 0.25;
/** Blocks agree with a motion if they are within this many pixels of it. */
const AGREEMENT = 0.6;
/** A subject may fill most of the frame. The camera is still if this share of blocks, behind it, has not moved. */
const BACKGROUND_SHARE = 0.22;
const UNMOVED = 0.15;

export function levelsOf(picture: GreyImage): Levels {
  const half = halveImage(picture);
  return [picture, half, halveImage(half)];
}

/** The mean difference between a box of `a` and the same box of `b`, moved. It is infinite if little of that is in the frame. */
function difference(a: GreyImage, b: GreyImage, box: Box, dx: number, dy: number): number {
  const { width, height } = a;
  const [left, right] = [Math.max(box.left, -dx), Math.min(box.left + box.width, width, width - dx)];
  const [top, bottom] = [Math.max(box.top, -dy), Math.min(box.top + box.height, height, height - dy)];
  if (right - left < 0.6 * box.width || bottom - top < 0.6 * box.height) return Infinity;
  const [from, to, shift] = [a.pixels, b.pixels, dy * width + dx];
  let sum = 0;
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left, end = y * width + right; at < end; at++)
      sum += Math.abs(from[at]! - to[at + shift]!);
  }
  return sum / ((right - left) * (bottom - top));
}

function bestNear(a: GreyImage, b: GreyImage, box: Box, x: number, y: number, reach: number): Match {
  let best = { x, y, error: difference(a, b, box, x, y) };
  for (let dy = y - reach; dy <= y + reach; dy++) {
    for (let dx = x - reach; dx <= x + reach; dx++) {
      const error = difference(a, b, box, dx, dy);
      if (error < best.error) best = { x: dx, y: dy, error };
    }
  }
  return best;
}

/** Where between three samples of a V-shaped curve its lowest point is. */
function fraction(before: number, lowest: number, after: number): number {
  const offset = (before - after) / (2 * (Math.max(before, after) - lowest));
  return Math.abs(offset) <= 0.5 ? offset : 0;
}

/** Where each block that has detail has gone, from its place relative to the centre. One that is lost has no `x`. */
function followBlocks(a: Levels, b: Levels) {
  const { width, height } = a[0];
  const whole = { ...a[2], left: 0, top: 0 };
  const overall = bestNear(a[2], b[2], whole, 0, 0, Math.round((FURTHEST * Math.max(width, height)) / 4));
  const side = 2 * Math.floor(Math.max(width, height) / BLOCKS / 2);
  const margin = (length: number) => 2 * Math.floor((length % side) / 4);
  const blocks = [];
  for (let top = margin(height); top + side <= height; top += side) {
    for (let left = margin(width); left + side <= width; left += side) {
      const box = { left, top, width: side, height: side };
      const details = [difference(a[0], a[0], box, 1, 0), difference(a[0], a[0], box, 0, 1)];
      if (Math.min(...details) < LEAST_DETAIL) continue;
      const halfBox = { left: left / 2, top: top / 2, width: side / 2, height: side / 2 };
      const rough = bestNear(a[1], b[1], halfBox, 2 * overall.x, 2 * overall.y, 3);
      if (rough.error === Infinity) continue;
      const [moved, unmoved] = [
        bestNear(a[0], b[0], box, 2 * rough.x, 2 * rough.y, 1),
        difference(a[0], b[0], box, 0, 0),
      ];
      const { x, y, error } = unmoved < moved.error ? { x: 0, y: 0, error: unmoved } : moved;
      const near = (dx: number, dy: number) => difference(a[0], b[0], box, x + dx, y + dy);
      blocks.push({
        across: left + (side - width) / 2,
        down: top + (side - height) / 2,
        x: x + fraction(near(-1, 0), error, near(1, 0)),
        y: y + fraction(near(0, -1), error, near(0, 1)),
        isFound: error < 1 + 1.2 * Math.max(...details),
      });
    }
  }
  return blocks;
}

type Block = ReturnType<typeof followBlocks>[number];

/** The shift and scale that fit these blocks best. */
function fit(blocks: Block[]): Motion {
  const meanOf = (key: 'across' | 'down' | 'x' | 'y') => mean(blocks.map((block) => block[key]));
  const [across, down, x, y] = [meanOf('across'), meanOf('down'), meanOf('x'), meanOf('y')];
  let [outwards, squares] = [0, 0];
  for (const block of blocks) {
    outwards += (block.across - across) * (block.x - x) + (block.down - down) * (block.y - y);
    squares += (block.across - across) ** 2 + (block.down - down) ** 2;
  }
  const zoom = outwards / (squares || 1);
  return { x: x - zoom * across, y: y - zoom * down, zoom };
}

/** The camera's motion is the one that most blocks agree with. There is none across a cut, or in a blank picture. */
export function motionBetween(a: Levels, b: Levels): Motion | undefined {
  const blocks = followBlocks(a, b);
  const found = blocks.filter(({ isFound }) => isFound);
  let agreeing: Block[] = [];
  for (const [n, first] of found.entries()) {
    for (const second of found.slice(n)) {
      const { x, y, zoom } = fit([first, second]);
      const slack = AGREEMENT + 0.1 * Math.hypot(x, y);
      const agree = found.filter(
        (block) =>
          (block.x - x - zoom * block.across) ** 2 + (block.y - y - zoom * block.down) ** 2 < slack ** 2,
      );
      if (agree.length > agreeing.length) agreeing = agree;
    }
    if (agreeing.length > 0.7 * found.length) break;
  }
  if (agreeing.length < Math.max(LEAST_BLOCKS, FOUND_SHARE * blocks.length)) return undefined;
  const background = found.filter(
    (block) => Math.hypot(block.x, block.y) < UNMOVED && !agreeing.includes(block),
  );
  if (background.length >= Math.max(LEAST_BLOCKS, BACKGROUND_SHARE * blocks.length)) agreeing = background;
  const { x, y, zoom } = fit(agreeing);
  const side = Math.max(a[0].width, a[0].height);
  return { x: x / side, y: y / side, zoom };
}
