import { nearestRate, nominalRate, ntsc, SEQUENCE_RATES } from '../time/rates.ts';
import { type Rational, ratio, toNumber } from '../time/rational.ts';
import type { ProbedStream } from './probe-output.ts';

const STANDARD_RATES = [
  ...SEQUENCE_RATES,
  ...[90, 100, 120, 240].map((rate) => ratio(rate)),
  ntsc(120),
  ntsc(240),
];

/** What phones and screen recorders aim at. */
const RECORDER_RATES = [30, 60, 120, 240].map((rate) => ratio(rate));

/** When ffprobe finds no rate, as in a browser's recording, it gives that of the container's clock. */
const CLOCK_RATE = 1000;

/** Two rates this close differ only in how the container rounds them. */
const SAME = 0.00002;

export function parseRatio(text: string | undefined): Rational | undefined {
  const [num, den] = (text ?? '').split(/[/:]/).map(Number);
  return num && den ? { num, den } : undefined;
}

const isWithin = (share: number, a: Rational, b: Rational) =>
  Math.abs(toNumber(a) / toNumber(b) - 1) <= share;

export function standardNear(rate: Rational, share: number): Rational | undefined {
  const nearest = nearestRate(STANDARD_RATES, toNumber(rate));
  return isWithin(share, rate, nearest) ? nearest : undefined;
}

/** ffprobe gives the average rate, and the lowest rate on whose grid the first frames all lie. */
function ratesOf(stream: ProbedStream): { average?: Rational; grid?: Rational } {
  const [average, grid] = [stream.avg_frame_rate, stream.r_frame_rate]
    .map(parseRatio)
    .map((rate) => (rate && toNumber(rate) < CLOCK_RATE ? rate : undefined));
  return { average: average ?? grid, grid };
}

/** The rate that an editor would give the stream: a standard one, if its frames come unevenly. */
export function frameRateOf(stream: ProbedStream): Rational {
  const { average, grid } = ratesOf(stream);
  if (!average) return RECORDER_RATES[0]!;
  const aimedAt = grid && standardNear(grid, SAME);
  return (
    standardNear(average, SAME) ??
    (aimedAt && isWithin(0.1, average, aimedAt) ? aimedAt : undefined) ??
    standardNear(average, 0.02) ??
    (grid && isWithin(SAME, average, grid) ? ratio(average.num, average.den) : undefined) ??
    (aimedAt && toNumber(aimedAt) <= 60 ? aimedAt : undefined) ??
    RECORDER_RATES.find((rate) => toNumber(rate) >= toNumber(average)) ??
    ratio(nominalRate(average))
  );
}

/** Whether the stream's frames stray from the grid of `frameRateOf`. */
export function hasVariableRate(stream: ProbedStream): boolean {
  const { average } = ratesOf(stream);
  return !average || !isWithin(SAME, average, frameRateOf(stream));
}
