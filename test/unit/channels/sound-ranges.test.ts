import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  packSteps,
  type SoundStep,
  STEP_SECONDS,
  unpackSteps,
} from '../../../main/library/sound-passages.ts';
import { soundRanges } from '../../../main/search/sound/sound-ranges.ts';

const BARK = { index: 70, name: 'Bark', isBroad: false };
const [SPEECH, DOG] = [0, 69];
const LOUD = [50, 50, 50, 50];

const STEPS: Record<string, SoundStep> = {
  '.': { levels: [0, 0, 0, 0], classes: [] },
  B: {
    levels: LOUD,
    classes: [
      [DOG, 0.9],
      [BARK.index, 0.6],
    ],
  },
  // A bark that begins in the middle of its step.
  b: {
    levels: [0, 0, 50, 50],
    classes: [
      [DOG, 0.9],
      [BARK.index, 0.6],
    ],
  },
  // The same dog, where the model does not name the bark.
  d: { levels: LOUD, classes: [[DOG, 0.8]] },
  s: { levels: LOUD, classes: [[SPEECH, 0.95]] },
  '?': {
    levels: LOUD,
    classes: [
      [SPEECH, 0.9],
      [BARK.index, 0.2],
    ],
  },
};

/** Passages end to end, one step a character. */
function passagesOf(stepsOfEach: SoundStep[][]) {
  let end = 0;
  return stepsOfEach.map((steps, id) => {
    const start = end;
    end += steps.length * STEP_SECONDS;
    return { id, assetId: 1, start, end, vector: new Uint8Array(packSteps(steps).buffer) };
  });
}

/** The barks in passages written one character a step, counted in steps. */
const barksIn = (...passages: string[]) =>
  soundRanges(passagesOf(passages.map((text) => Array.from(text, (step) => STEPS[step]!))), [BARK])
    .filter(({ chance }) => chance >= 0.5)
    .map(({ start, end }) => [start, end].map((seconds) => Number((seconds / STEP_SECONDS).toFixed(2))));

test('a range starts and stops with the sound, finer than a step', () => {
  expect(barksIn('...bBB...')).toEqual([[3.5, 6]]);
});

test('repeated barks are one range, until a long pause or other sound parts them', () => {
  expect(barksIn('BB......BB..B')).toEqual([[0, 13]]);
  expect(barksIn('BB..............BB')).toEqual([
    [0, 2],
    [16, 18],
  ]);
  expect(barksIn('BBBssssssssBBB')).toEqual([
    [0, 3],
    [11, 14],
  ]);
});

test('a range takes in what sounds the same, and runs on from one passage to the next', () => {
  expect(barksIn('ssddBB', 'BBdsss')).toEqual([[2, 9]]);
});

test('one faint guess within other sound is no match', () => {
  expect(barksIn('ssss?ssss')).toEqual([]);
});

const anySteps = fc.array(
  fc.record({
    levels: fc.array(fc.nat(127), { minLength: 4, maxLength: 4 }),
    classes: fc.array(
      fc.tuple(fc.constantFrom(0, 69, 70, 255, 520), fc.double({ min: 0, max: 1, noNaN: true })),
      { maxLength: 12 },
    ),
  }),
  { minLength: 1, maxLength: 50, size: 'max' },
);

test('steps survive packing', async () => {
  await fc.assert(
    fc.property(anySteps, (steps) => {
      const { levels, firsts, classes, probabilities } = unpackSteps(packSteps(steps));
      const entries = steps.flatMap((step) => step.classes);
      expect([...levels]).toEqual(steps.flatMap((step) => step.levels));
      expect(steps.map((_, n) => firsts[n + 1]! - firsts[n]!)).toEqual(
        steps.map((step) => step.classes.length),
      );
      expect([...classes]).toEqual(entries.map(([index]) => index));
      expect(entries.every(([, probability], n) => Math.abs(probabilities[n]! - probability) < 0.02)).toBe(
        true,
      );
    }),
    { seed: 1 },
  );
});

test('whatever was heard, ranges lie within it and have a length and a chance', async () => {
  await fc.assert(
    fc.property(anySteps, (steps) => {
      const passages = passagesOf([steps]);
      for (const { start, end, chance, soundClass } of soundRanges(passages, [BARK])) {
        expect([start >= 0, start < end, end <= passages[0]!.end, chance >= 0 && chance < 1]).not.toContain(
          false,
        );
        expect(soundClass).toBe(BARK);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
