import type { GreyImage } from '../../../native-models/adapters/text.ts';
import { mean } from '../../base/numbers.ts';
import type { Box, LineBox } from './boxes.ts';

/** Out of 255: the least chance for a pixel of a line's core, and for the core's mean. */
const CORE_PIXEL = 64;
const CORE_MEAN = 128;
/** The detector marks a line shrunk by this times its area over its perimeter. */
const SHRINKAGE = 1.5;
/** By that rule, a lone digit would be cropped too closely to read. */
const LEAST_MARGINS = 1.05;
const THINNEST_CORE = 3;
/** The slope of a stubbier core says nothing of the text's. */
const LEAST_ASPECT_FOR_SLOPE = 2;
const STEEPEST = Math.PI / 4;

interface Core {
  xs: number[];
  ys: number[];
  sum: number;
}

/** Takes the connected pixels around `first` out of the map. */
function takeCore({ width, pixels }: GreyImage, first: number): Core {
  const core: Core = { xs: [], ys: [], sum: 0 };
  for (const waiting = [first]; waiting.length > 0;) {
    const at = waiting.pop()!;
    if (!(pixels[at]! >= CORE_PIXEL)) continue;
    const x = at % width;
    core.xs.push(x + 0.5);
    core.ys.push((at - x) / width + 0.5);
    core.sum += pixels[at]!;
    pixels[at] = 0;
    waiting.push(at - width, at + width);
    if (x > 0) waiting.push(at - 1);
    if (x < width - 1) waiting.push(at + 1);
  }
  return core;
}

function slopeOf({ xs, ys }: Core): number {
  const [x, y] = [mean(xs), mean(ys)];
  const xx = mean(xs.map((value) => (value - x) ** 2));
  const yy = mean(ys.map((value) => (value - y) ** 2));
  const xy = mean(xs.map((value, n) => (value - x) * (ys[n]! - y)));
  const spread = Math.hypot(xx - yy, 2 * xy);
  const slope = Math.atan2(2 * xy, xx - yy) / 2;
  const isLong = xx + yy + spread > LEAST_ASPECT_FOR_SLOPE ** 2 * (xx + yy - spread);
  return isLong && Math.abs(slope) < STEEPEST ? slope : 0;
}

function extentOf(values: number[]): [middle: number, length: number] {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  return [(least + most) / 2, most - least + 1];
}

/** The lines in the detector's map of `region` of a pyramid's `level`, in the frame's pixels. The map is used up. */
export function linesInMap(map: GreyImage, region: Box, level: number): LineBox[] {
  const lines: LineBox[] = [];
  for (let at = 0; at < map.pixels.length; at++) {
    if (map.pixels[at]! < CORE_PIXEL) continue;
    const core = takeCore(map, at);
    if (core.sum < CORE_MEAN * core.xs.length) continue;
    const slope = slopeOf(core);
    const [cos, sin, scale] = [Math.cos(slope), Math.sin(slope), 2 ** level];
    const [along, width] = extentOf(core.xs.map((x, n) => x * cos + core.ys[n]! * sin));
    const [down, height] = extentOf(core.xs.map((x, n) => core.ys[n]! * cos - x * sin));
    if (Math.min(width, height) < THINNEST_CORE) continue;
    const margins = Math.max((SHRINKAGE * width * height) / (width + height), LEAST_MARGINS * height);
    lines.push({
      x: (region.left + along * cos - down * sin) * scale,
      y: (region.top + along * sin + down * cos) * scale,
      width: (width + margins) * scale,
      height: (height + margins) * scale,
      slope,
    });
  }
  return lines;
}
