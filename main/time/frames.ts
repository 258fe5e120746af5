import type { Range } from './ranges.ts';
import { type Rational, ratio } from './rational.ts';

/** Frames counted from a file's first, which is 0. `out` is the first frame that is left out. */
export interface FrameRange {
  in: number;
  out: number;
}

/** Containers and people round times to the millisecond, so a time this near a frame's start means that start. */
const SLACK_SECONDS = 0.00051;

/** The frame on screen at `seconds`: the last that starts at or before it. The player and every export use this. */
export const frameAt = (seconds: number, rate: Rational): number =>
  Math.floor(((seconds + SLACK_SECONDS) * rate.num) / rate.den);

/** Every frame that is on screen during `range`, which is at least one. */
export function framesOf({ start, end }: Range, rate: Rational): FrameRange {
  const first = frameAt(start, rate);
  // An end is a start with time running backwards.
  return { in: first, out: Math.max(first + 1, -frameAt(-end, rate)) };
}

/** When `frame` starts, in seconds. */
export const secondsAt = (frame: number, rate: Rational): number => (frame * rate.den) / rate.num;

export const exactSecondsAt = (frame: number, rate: Rational): Rational => ratio(frame * rate.den, rate.num);
