import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Demonstration } from '../../../main/guide/demonstration.ts';
import { Follower } from '../../../main/guide/follower.ts';
import { scenesOf, type Sight, sightAfter } from '../../../main/guide/recording.ts';
import { applyEdit } from '../../../main/guide/step-edits.ts';
import { stepPartsOf } from '../../../main/guide/step-match.ts';

const FRAME = ['File Edit Color', 'Media Pool', 'Timeline', 'Inspector'];
const PANELS = [
  ['Primaries', 'Lift', 'Gamma'],
  ['Curves', 'Luma Histogram', 'Alt+C'],
  ['Qualifier', 'Matte Finesse'],
  ['Tracker', 'Stabilizer'],
  ['Render Settings', 'Codec'],
];

/** A silent recording: each panel is open for a while in turn, over a clock and the tutor's own clip. */
function silentDemo(chapters?: { start: number; end: number; title: string }[]): Demonstration {
  const texts = [
    ...[...FRAME, 'harbour interview'].map((text) => ({ text, start: 0, end: 60 })),
    ...Array.from({ length: 60 }, (_, n) => ({ text: `Time 00:${n}`, start: n, end: n + 1 })),
    ...PANELS.flatMap((lines, n) => lines.map((text) => ({ text, start: 10 * n + 8, end: 10 * n + 15 }))),
  ].sort((a, b) => a.start - b.start);
  const recording = { duration: 60, lines: [], scenes: scenesOf(texts, [], 60) };
  return new Demonstration({ title: 'Grade', recording }, undefined, chapters);
}

/** The step reached after each screen. A number opens that step's panel, and words are the user's own. */
async function reachedAfter(screens: (number | string)[]): Promise<number[]> {
  const demo = silentDemo();
  const follower = new Follower(
    demo,
    await stepPartsOf(demo, async (texts) => texts.map(() => new Float32Array())),
  );
  follower.placeAt(0);
  let last: Sight | undefined;
  return ['wedding', ...screens]
    .map((screen) => {
      const sight = sightAfter(last, [
        ...FRAME,
        ...(typeof screen === 'number' ? PANELS[screen - 1]! : [screen]),
      ]);
      if (sight) follower.see(sight, last);
      last = sight ?? last;
      return follower.hint().current?.number ?? 0;
    })
    .slice(1);
}

describe('a silent screen recording', () => {
  test('has a step for each thing that opens, and none for its clock', () => {
    const { steps } = silentDemo();
    expect(steps.map(({ text, start }) => [text, start])).toEqual(
      PANELS.map(([head], n) => [`Bring up “${head}”`, 10 * n + 7]),
    );
    expect(steps[1]!.shortcuts).toEqual(['Alt+C']);
  });

  test('goes by its chapters, less the intro', () => {
    const titles = ['Intro', 'Balance the shot', 'Chapter 3'];
    const { steps } = silentDemo(titles.map((title, n) => ({ title, start: 20 * n, end: 20 * n + 20 })));
    expect(steps.map(({ text, start }) => [text, start])).toEqual([
      ['Balance the shot', 20],
      ['Bring up “Render Settings”', 40],
    ]);
  });
});

describe('work on screen', () => {
  test('is followed in order, and stays on a step when its panel closes', async () => {
    expect(await reachedAfter([1, 'cake', 2, 'rings', 3, 4, 5])).toEqual([1, 1, 2, 2, 3, 4, 5]);
  });

  test('may skip, repeat and go back', async () => {
    expect(await reachedAfter([1, 'cake', 4, 'rings', 4, 'cake', 2, 3])).toEqual([1, 1, 4, 4, 4, 4, 2, 3]);
  });

  test('does not drift while only the user’s own content changes', async () => {
    const names = Array.from({ length: 300 }, (_, n) => `guest${n}`);
    expect(new Set(await reachedAfter([2, ...names]))).toEqual(new Set([2]));
  });
});

test('any run of edits leaves the steps in order and the progress among them', async () => {
  const demo = silentDemo();
  const edits = fc.array(fc.tuple(fc.constantFrom('split', 'merge', 'delete'), fc.nat(20)), {
    maxLength: 12,
  });
  await fc.assert(
    fc.property(edits, fc.nat(5), (run, reached) => {
      let state = { steps: demo.steps, progress: { reached, skipped: reached > 0 ? [reached] : [] } };
      for (const [kind, pick] of run) {
        const choices = state.steps.length - (kind === 'merge' ? 1 : 0);
        if (choices < 1) continue;
        const edit = { kind, step: 1 + (pick % choices) };
        state = applyEdit({ steps: state.steps, recording: demo.recording }, state.progress, edit);
      }
      const edges = state.steps.flatMap(({ start, end }) => [start!, end!]);
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(Math.max(state.progress.reached, ...state.progress.skipped)).toBeLessThanOrEqual(
        state.steps.length,
      );
    }),
    { seed: 8, numRuns: 60 },
  );
});

test.for([
  ['merge', [3], { reached: 3, skipped: [3] }],
  ['split', [3], { reached: 5, skipped: [3, 4] }],
  ['delete', [1, 3, 4], { reached: 3, skipped: [1, 3] }],
] as const)('to %s a skipped step marks no other as skipped', ([kind, skipped, progress]) => {
  const { steps, recording } = silentDemo();
  const before = { reached: 4, skipped: [...skipped] };
  expect(applyEdit({ steps, recording }, before, { kind, step: 3 }).progress).toEqual(progress);
});
