import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isLoop } from '../../main/indexing/bad-transcript.ts';
import { toLines } from '../../main/indexing/speech-lines.ts';
import { packWindows, samplesOf, unpackWords } from '../../main/indexing/speech-windows.ts';
import { STEP_SECONDS } from '../../main/indexing/voiced-ranges.ts';
import { lengthOf, mergeRanges, type Range, subtractRanges } from '../../main/time/ranges.ts';

const total = (ranges: Range[]) => ranges.reduce((sum, range) => sum + lengthOf(range), 0);
const apart = (longest: number) =>
  fc
    .array(fc.tuple(fc.integer({ min: 3, max: 100 }), fc.integer({ min: 3, max: longest })), {
      maxLength: 12,
    })
    .map((steps) => {
      let end = 0;
      return steps.map(([pause, length]) => ({
        start: (end + pause) / 10,
        end: (end += pause + length) / 10,
      }));
    });

test('windows hold all the voice, and never more than 30 s', async () => {
  const levels = new Float32Array(Math.ceil(1000 / STEP_SECONDS)).map((_, n) => (n * n) % 17);
  await fc.assert(
    fc.property(apart(700), (voiced) => {
      const windows = packWindows(voiced, levels);
      expect(mergeRanges(windows.flat())).toEqual(voiced);
      for (const window of windows)
        expect(samplesOf(window, new Float32Array()).length).toBeLessThanOrEqual(480_000);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('words go back to where they were said, and never into the pause that was cut out', () => {
  const window = [
    { start: 10, end: 12 },
    { start: 50, end: 53 },
  ];
  const words = unpackWords(window, [
    { start: 0, end: 1.25, peak: 0.4, text: ' one' },
    { start: 1.25, end: 2.7, peak: 1.8, text: ' two' },
    { start: 2.2, end: 3.75, peak: 3, text: ' three' },
  ]);
  expect(words.map(({ start, end }) => [start, end].map((time) => Number(time.toFixed(2))))).toEqual([
    [9.94, 11],
    [11, 12],
    [49.94, 51],
  ]);
});

test('a word does not stretch over speech that the recogniser skipped', () => {
  const window = [
    { start: 10, end: 16 },
    { start: 50, end: 53 },
  ];
  const [first, second] = unpackWords(window, [
    { start: 0, end: 4, peak: 0.4, text: ' one' },
    { start: 4, end: 7, peak: 6.9, text: ' two' },
  ]);
  expect(first!.end).toBeLessThan(11.5);
  expect(second!.start).toBeCloseTo(49.94);
});

test('the first word of a sentence goes with the rest, though it is drawn to a noise before them', () => {
  const window = [
    { start: 10, end: 11 },
    { start: 30, end: 30.5 },
    { start: 50, end: 52 },
  ];
  const words = unpackWords(window, [
    { start: 0, end: 1.2, peak: 0.5, text: ' Done.' },
    { start: 1.4, end: 3, peak: 1.9, text: ' You' },
    { start: 3, end: 4.5, peak: 3.4, text: ' came.' },
  ]);
  expect(words.map(({ start }) => Math.round(start))).toEqual([10, 50, 50]);
});

test('subtracting ranges leaves just what they do not cover', async () => {
  await fc.assert(
    fc.property(apart(100), apart(100), (ranges, taken) => {
      expect(total(subtractRanges(ranges, taken))).toBeCloseTo(
        total(mergeRanges([...ranges, ...taken])) - total(taken),
      );
    }),
    { seed: 1 },
  );
});

test('a line ends at a full stop or a long pause, but not after a title', () => {
  const words = ' Ask| Dr.| Lee.| Then| wait| a| while'
    .split('|')
    .map((text, n) => ({ text, start: n / 2 + (n > 4 ? 3 : 0), end: (n + 1) / 2 + (n > 4 ? 3 : 0) }));
  expect(toLines(words).map(({ text }) => text)).toEqual(['Ask Dr. Lee.', 'Then wait', 'a while']);
});

describe('a recogniser loop', () => {
  test.each([
    ['few kinds of token', 'a b c a c b b a c c a b a b c b a c c b a'],
    ['one token eight times running', `and then he said ${'no '.repeat(8)}to all of it`],
    [
      'one phrase that is much of the whole',
      `So we went home and ${'thanks for watching '.repeat(4)}until it was late at night`,
    ],
    ['a script without spaces', 'ありがとう'.repeat(8)],
  ])('is told by %s', (_, text) => expect(isLoop(text)).toBe(true));

  test.each(['Thank you very much.', 'No, no, no, no, not that one.', 'I love you. I love you.', ''])(
    'is not seen in "%s"',
    (text) => expect(isLoop(text)).toBe(false),
  );
});
