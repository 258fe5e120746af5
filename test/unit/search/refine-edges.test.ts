import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { probe } from '../../../main/media/probe.ts';
import { placeEdges, refineEdges } from '../../../main/search/refine-edges.ts';
import type { Range } from '../../../main/time/ranges.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { scratchFolders } from '../../support/scratch.ts';

const folder = scratchFolders()();
const library = openLibrary(folder);
afterAll(() => library[Symbol.dispose]());

const span = (start: number, end: number): Range => ({ start, end });
const refine = (assetId: number, range: Range) =>
  refineEdges(library, { assetId, ...range }, unwatchedJob.signal);

async function footage(name: string, ...args: (string | number)[]): Promise<number> {
  const path = join(folder, name);
  ffmpeg(...args, path);
  const assetId = library.assets.create(name, await probe(path));
  library.assets.recordFile({ path, size: 0, modified: 0, assetId, failure: null });
  return assetId;
}

/** A detailed still scene, seen through a window whose left edge is at `x`. */
const scene = (seed: number, rate: string, frames: number, x = '0') =>
  `color=gray:s=240x12:r=${rate},trim=end_frame=1,format=yuv444p,noise=alls=70:all_seed=${seed},scale=2400:120,` +
  `loop=${frames - 1}:1,setpts=N/(${rate})/TB,crop=160:90:'${x}':0,setsar=1`;

const H264 = ['-c:v', 'libx264', '-preset', 'veryfast', '-sc_threshold', 0, '-g', 40, '-pix_fmt', 'yuv420p'];
const LATE_PICTURE = [
  '-f',
  'lavfi',
  '-t',
  9,
  '-i',
  'sine',
  '-vf',
  'setpts=PTS+0.72/TB',
  '-fps_mode',
  'passthrough',
];

describe('an edge near a cut moves to its exact frame', () => {
  test.for<[string, string, (string | number)[]]>([
    ['film.mp4', '24000/1001', H264],
    ['fast.mkv', '60000/1001', H264],
    ['late-picture.mkv', '25/1', [...LATE_PICTURE, ...H264]],
    ['late-picture.mp4', '25/1', [...LATE_PICTURE, ...H264]],
    ['broadcast.ts', '30000/1001', [...H264, '-output_ts_offset', 3600]],
    ['disc.mpg', '25/1', ['-c:v', 'mpeg2video', '-bf', 2, '-q:v', 3]],
    ['master.mov', '50/1', ['-c:v', 'prores']],
    ['master.mxf', '25/1', ['-c:v', 'mpeg2video', '-bf', 2, '-q:v', 3]],
    ['old.avi', '15/1', ['-c:v', 'mpeg4', '-q:v', 3]],
  ])('%s at %s', async ([name, rate, options]) => {
    const [num, den] = rate.split('/').map(Number) as [number, number];
    const frames = Math.round((2.7 * num) / den);
    const shots = `${scene(1, rate, frames)}[a];${scene(2, rate, frames, 'n')}[b];${scene(3, rate, frames)}[c]`;
    const id = await footage(name, '-f', 'lavfi', '-i', `${shots};[a][b][c]concat=3,fps=${rate}`, ...options);
    const [first, second] = [(frames * den) / num, (2 * frames * den) / num];
    for (const rough of [span(first - 0.9, second + 0.9), span(first + 1, second - 0.4)]) {
      const { start, end } = await refine(id, rough);
      expect(Math.abs(start - first)).toBeLessThan(0.001);
      expect(Math.abs(end - second)).toBeLessThan(0.001);
    }
  });

  test('deep in a transport stream, which has no index to seek by', async () => {
    const shots = `${scene(1, '25', 451, 'n')}[a];${scene(2, '25', 60)}[b];[a][b]concat`;
    const id = await footage('long.ts', '-f', 'lavfi', '-i', shots, ...H264, '-g', 100);
    for (const end of [17, 17.45, 19.1]) expect(await refine(id, span(0, end))).toEqual(span(0, 18.04));
  });

  test('in a screen recording whose frames are seconds apart', async () => {
    const slides = `${scene(1, '30', 100)}[a];${scene(2, '30', 100)}[b];${scene(3, '30', 100)}[c];[a][b][c]concat=3`;
    const sparse = ['-vf', "select='not(mod(n,100))+eq(n,299)'", '-fps_mode', 'passthrough'];
    const id = await footage('slides.mkv', '-f', 'lavfi', '-i', slides, ...sparse, ...H264);
    expect(await refine(id, span(4, 6))).toEqual(span(3.333, 6.667));
  });

  test('between two fast pans, but not when it is over a second away', async () => {
    const pans = `${scene(1, '25', 50, 'n*11')}[a];${scene(2, '25', 75, 'n*9')}[b];[a][b]concat`;
    const id = await footage('pans.mp4', '-f', 'lavfi', '-i', pans, ...H264);
    expect(await refine(id, span(1.5, 4))).toEqual(span(2, 4));
    expect(await refine(id, span(3.3, 4))).toEqual(span(3.3, 4));
  });
});

test('a whip pan is not a cut when it is passed on the way from a keyframe to the other edge', async () => {
  const pan = scene(5, '25', 250, 'clip(n-48,0,6)*45');
  const id = await footage('long-pan.mp4', '-f', 'lavfi', '-i', pan, ...H264, '-g', 999);
  expect(await refine(id, span(1.7, 8.6))).toEqual(span(1.7, 8.6));
});

test.for([
  ['a flash', '0', "eq=brightness=0.4:enable='eq(n,50)'"],
  ['a white-out of four frames', '0', "eq=brightness=1:enable='between(n,50,53)'"],
  ['a flash during a pan', 'n*4', "eq=brightness=0.3:enable='between(n,50,51)'"],
  ['a lamp switched on', '0', "eq=brightness=0.15:enable='gte(n,50)'"],
  ['heavy grain', '0', 'noise=alls=60:allf=t'],
  ['a whip pan', 'clip(n-48,0,8)*45', 'null'],
  ['a knock to the tripod', 'gte(n,50)*10', 'null'],
  ['a pan with repeated frames', 'floor(n/3)*40', 'null'],
  ['a fade', '0', 'fade=out:45:12'],
])('%s is not a cut', async ([name, x, effect]) => {
  const id = await footage(
    `${name}.mp4`,
    '-f',
    'lavfi',
    '-i',
    `${scene(4, '25', 100, x)},${effect}`,
    ...H264,
  );
  expect(await refine(id, span(1.7, 4))).toEqual(span(1.7, 4));
});

describe('words', () => {
  const words = [span(1.8, 2.3), span(2.3, 2.7), span(5, 5.5)];
  const placed = (range: Range, cuts: number[], matched?: Range[]) =>
    placeEdges(range, { duration: 10, cuts, words, matched });

  test('an edge inside a word moves out to keep it', () => {
    expect(placed(span(2, 5.2), [])).toEqual(span(1.8, 5.5));
  });

  test('snapping adds to words that matched, but never takes from them', () => {
    expect(placed(span(1.8, 5.5), [2.3, 4.9])).toEqual(span(1.8, 5.5));
    expect(placed(span(1.8, 5.5), [1.2, 2.3, 6])).toEqual(span(1.2, 6));
  });

  test('words that did not match give way to a cut, whole', () => {
    expect(placed(span(1.8, 5.5), [2.5, 4.9], [])).toEqual(span(2.7, 4.9));
  });

  test('a short range never collapses on one cut, and the ends of the file stay', () => {
    expect(placed(span(7.6, 8.3), [8])).toEqual(span(7.6, 8));
    expect(placed(span(0, 10), [0.5, 9.5])).toEqual(span(0, 10));
  });

  test('whatever the cuts, no edge is inside a word, and every matched word is kept', async () => {
    const time = fc.integer({ min: 0, max: 100 }).map((tenths) => tenths / 10);
    const range = fc
      .uniqueArray(time, { minLength: 2, maxLength: 2 })
      .map((ends) => span(Math.min(...ends), Math.max(...ends)));
    const word = time.map((start) => span(start * 0.9, start * 0.9 + 0.35));
    await fc.assert(
      fc.property(range, fc.array(time), fc.array(word), fc.boolean(), (rough, cuts, spoken, isSpeech) => {
        const { start, end } = placeEdges(rough, {
          duration: 10,
          cuts,
          words: spoken,
          matched: isSpeech ? undefined : [],
        });
        expect(start).toBeLessThan(end);
        const splits = (each: Range) =>
          [start, end].some((edge) => edge > each.start + 0.002 && edge < each.end - 0.002);
        const isLost = (each: Range) =>
          each.start >= rough.start && each.end <= rough.end && (each.start < start || each.end > end);
        expect(spoken.filter((each) => splits(each) || (isSpeech && isLost(each)))).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('they are all that a sound file or an offline file has to go by', async () => {
    const sound = await footage('voice.wav', '-f', 'lavfi', '-i', 'sine=d=8');
    const offline = await footage('away.mp4', '-f', 'lavfi', '-i', scene(1, '25', 200), ...H264);
    rmSync(join(folder, 'away.mp4'));
    for (const id of [sound, offline]) {
      const line = {
        ...span(1.8, 5.5),
        text: 'a a a',
        words: words.map((each) => ({ ...each, text: ' a' })),
      };
      library.analyses.append(library.analyses.begin(id, 'speech', 'test').id, {
        reached: 8,
        evidence: [line],
      });
      expect(await refine(id, span(2.5, 99))).toEqual(span(2.3, 8));
      await expect(refine(id, span(8, 9))).rejects.toThrow('ends at 8.00 s');
    }
    await expect(refine(999, span(0, 1))).rejects.toThrow('no longer in the library');
  });
});
