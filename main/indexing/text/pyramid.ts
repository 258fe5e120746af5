import { type GreyImage, LINE_HEIGHT } from '../../../native-models/adapters/text.ts';
import { clamp } from '../../base/numbers.ts';
import { halveImage } from '../halve-image.ts';
import type { Box, LineBox } from './boxes.ts';

/** A frame, then the same halved again and again. Text of any size is about a dozen pixels high in one of them. */
export type Pyramid = GreyImage[];

const SMALLEST_SIDE = 32;
/** The recogniser's time goes with a line's width, and but for a word of two or three, it reads narrowed letters as well as whole ones. */
const NARROWING = 0.8;
const WIDEST_LINE = 3200;

export function pyramidOf(frame: GreyImage): Pyramid {
  const levels = [frame];
  for (let last = frame; Math.min(last.width, last.height) >= 2 * SMALLEST_SIDE;)
    levels.push((last = halveImage(last)));
  return levels;
}

/** The first level at which something this high is no higher than `pixels`. */
export const levelFor = (pyramid: Pyramid, height: number, pixels: number): number =>
  clamp(Math.ceil(Math.log2(height / pixels)), 0, pyramid.length - 1);

export const wholeOf = ({ width, height }: GreyImage): Box => ({
  left: 0,
  top: 0,
  right: width,
  bottom: height,
});

/** Where the box passes the image's edge, the edge is repeated. */
export function crop(image: GreyImage, box: Box): GreyImage {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const pixels = new Uint8Array(width * height);
  for (let y = box.top, to = 0; y < box.bottom; y++) {
    const row = clamp(y, 0, image.height - 1) * image.width;
    for (let x = box.left; x < box.right; x++)
      pixels[to++] = image.pixels[row + clamp(x, 0, image.width - 1)]!;
  }
  return { width, height, pixels };
}

/** One line, straightened and scaled for the recogniser. */
export function imageOfLine(pyramid: Pyramid, line: LineBox): GreyImage {
  const level = levelFor(pyramid, line.height, 1.5 * LINE_HEIGHT);
  const { pixels: source, width: stride, height: rows } = pyramid[level]!;
  const natural = (LINE_HEIGHT * line.width) / line.height;
  const narrowed = Math.max(NARROWING * natural, Math.min(natural, 2 * LINE_HEIGHT), LINE_HEIGHT / 2);
  const width = Math.min(WIDEST_LINE, 8 * Math.ceil(narrowed / 8));
  const [cos, sin, scale] = [Math.cos(line.slope), Math.sin(line.slope), 2 ** level];
  const pixels = new Uint8Array(width * LINE_HEIGHT);
  for (let row = 0, to = 0; row < LINE_HEIGHT; row++) {
    const down = ((row + 0.5) / LINE_HEIGHT - 0.5) * line.height;
    for (let column = 0; column < width; column++) {
      const along = ((column + 0.5) / width - 0.5) * line.width;
      const x = clamp((line.x + along * cos - down * sin) / scale - 0.5, 0, stride - 1.001);
      const y = clamp((line.y + along * sin + down * cos) / scale - 0.5, 0, rows - 1.001);
      const at = Math.floor(y) * stride + Math.floor(x);
      const [right, lower] = [x - Math.floor(x), y - Math.floor(y)];
      const above = source[at]! * (1 - right) + source[at + 1]! * right;
      const below = source[at + stride]! * (1 - right) + source[at + stride + 1]! * right;
      pixels[to++] = above * (1 - lower) + below * lower + 0.5;
    }
  }
  return { width, height: LINE_HEIGHT, pixels };
}
