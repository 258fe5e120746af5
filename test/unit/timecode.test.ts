import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { frameAt, framesOf, secondsAt } from '../../main/time/frames.ts';
import { formatRate, ntsc, parseSequenceRate, SEQUENCE_RATES } from '../../main/time/rates.ts';
import { addRatios, ratio, rescale } from '../../main/time/rational.ts';
import {
  canDropFrames,
  formatTimecode,
  framesInHours,
  parseTimecode,
  sourceTimecode,
  startAtRate,
} from '../../main/time/timecode.ts';

const DROP_30 = { rate: ntsc(30), dropFrame: true };
const DROP_60 = { rate: ntsc(60), dropFrame: true };
const PAL = { rate: ratio(25), dropFrame: false };

const COUNTINGS = SEQUENCE_RATES.flatMap((rate) =>
  (canDropFrames(rate) ? [false, true] : [false]).map((dropFrame) => ({
    name: `${formatRate(rate)}${dropFrame ? ' drop-frame' : ''}`,
    rate,
    dropFrame,
  })),
);

describe('timecode', () => {
  it.each(COUNTINGS)('round-trips for every frame of a day at $name', (counting) => {
    const day = framesInHours(24, counting);
    let frame = 0;
    while (frame < day && parseTimecode(formatTimecode(frame, counting), counting) === frame) frame++;
    expect(frame).toBe(day);
    expect(formatTimecode(day - 1, counting)).toMatch(/^23:59:59/);
  });

  it.each([
    ['01:00:00;00', 107_892, DROP_30],
    ['00:04:43;15', 8497, DROP_30],
    ['00:00:59;29', 1799, DROP_30],
    ['00:01:00;02', 1800, DROP_30],
    ['00:10:00;00', 17_982, DROP_30],
    ['00:01:00;04', 3600, DROP_60],
    ['01:00:00:00', 86_400, { rate: ntsc(24), dropFrame: false }],
    ['00:00:01:100', 220, { rate: ratio(120), dropFrame: false }],
  ])('%s is frame %i', (label, frame, counting) => {
    expect(formatTimecode(frame, counting)).toBe(label);
    expect(parseTimecode(label, counting)).toBe(frame);
  });

  it('wraps at midnight in both directions', () => {
    expect(formatTimecode(framesInHours(24, PAL) + 1, PAL)).toBe('00:00:00:01');
    expect(formatTimecode(-1, DROP_30)).toBe('23:59:59;29');
  });

  it('reads a skipped label as the next one, and nonsense as nothing', () => {
    expect(parseTimecode('00:01:00;00', DROP_30)).toBe(1800);
    for (const text of ['', '1:2:3', '00:00:00:25', '00:60:00:00'])
      expect(parseTimecode(text, PAL)).toBeUndefined();
  });

  it('keeps the label when a track counts at half the picture’s rate', () => {
    const start = startAtRate({ ...DROP_30, frames: 8497 }, ntsc(60));
    expect(formatTimecode(start.frames, start)).toBe('00:04:43;30');
  });

  it('labels a time in a file, with or without timecode or picture', () => {
    const video = { rate: ratio(25) };
    expect(sourceTimecode({ video }, 61.5)).toBe('00:01:01:12');
    expect(sourceTimecode({ video, timecode: { ...PAL, frames: 900_000 } }, 2)).toBe('10:00:02:00');
    const samples = { count: 48_000 * 3600, perSecond: 48_000 };
    expect(sourceTimecode({ timecode: { ...PAL, frames: 90_000, samples } }, 1)).toBe('01:00:01:00');
  });
});

describe('frames', () => {
  it('finds a frame from its own time, even rounded to the millisecond, up to a day in', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...SEQUENCE_RATES, ntsc(120)), fc.nat(5_000_000), (rate, frame) => {
        const [start, end] = [secondsAt(frame, rate), secondsAt(frame + 7, rate)];
        expect(framesOf({ start, end }, rate)).toEqual({ in: frame, out: frame + 7 });
        expect(framesOf({ start: +start.toFixed(3), end: +end.toFixed(3) }, rate)).toEqual({
          in: frame,
          out: frame + 7,
        });
        expect(frameAt(secondsAt(frame + 0.9, rate), rate)).toBe(frame);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('keeps every frame that a range touches, and at least one', () => {
    expect(framesOf({ start: 0.03, end: 0.09 }, ratio(25))).toEqual({ in: 0, out: 3 });
    expect(framesOf({ start: 1, end: 1.0001 }, ratio(25))).toEqual({ in: 25, out: 26 });
  });
});

describe('rationals', () => {
  it('rescales counts whose products are too large for a double', () => {
    expect(rescale(8_000_000_000_001, ratio(96_000), ntsc(60), 'down')).toBe(4_995_004_995);
    expect([rescale(1, ratio(25), ratio(30), 'down'), rescale(1, ratio(25), ratio(30), 'up')]).toEqual([
      1, 2,
    ]);
    expect([rescale(-1, ratio(25), ratio(30), 'down'), rescale(-1, ratio(25), ratio(30), 'up')]).toEqual([
      -2, -1,
    ]);
  });

  it('adds in lowest terms', () => {
    expect(addRatios(ratio(1, 48_000), ratio(1001, 24_000))).toEqual({ num: 2003, den: 48_000 });
  });

  it('reads a rate as people write it', () => {
    expect(['23.976', '23.98', '24000/1001'].map(parseSequenceRate)).toEqual([ntsc(24), ntsc(24), ntsc(24)]);
    expect(['24.5', '', 'fast', '1/0'].map(parseSequenceRate)).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
  });
});
