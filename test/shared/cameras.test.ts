import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { ResultOf } from '../../main/api/commands.ts';
import { displaySize } from '../../main/base/media-info.ts';
import { openLibrary } from '../../main/library/library.ts';
import { probe } from '../../main/media/probe.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { put } from '../support/library.ts';
import { scratchFolders } from '../support/scratch.ts';
import { sharedPath } from '../support/shared.ts';

const SIDE = 16;
const folder = scratchFolders()();
const library = openLibrary(folder);
afterAll(() => library[Symbol.dispose]());

const cameras = sharedPath('data/cameras');
const names = readdirSync(cameras).filter((name) => name !== 'labels.jsonl');

let result: ResultOf<'add'>;
beforeAll(() => void (result = rushesJson('add', cameras, '--speech-model', 'tiny', '--library', folder)));

it('indexes every file in every channel that it has', () => {
  expect(result).toMatchObject({ assets: names.length, failures: [], unavailable: [] });
  for (const name of names) {
    const { id, media } = library.assets.named(join(cameras, name));
    const finished = library.analyses.of(id).flatMap(({ channel, complete }) => (complete ? channel : []));
    const wanted = [media.video && ['picture', 'text'], media.audio[0] && ['sound', 'speech']];
    expect(finished, name).toEqual(expect.arrayContaining(wanted.flatMap((channels) => channels ?? [])));
  }
});

/** The first frame as ffmpeg's own handling of rotation shows it, small and grey, less its mean. */
function sketchOf(path: string, stream = 'v:0'): number[] {
  const output = ['-vf', `scale=${SIDE}:${SIDE}:flags=area`, '-pix_fmt', 'gray', '-f', 'rawvideo', '-'];
  const levels = [...ffmpeg('-i', path, '-map', `0:${stream}`, '-frames', 1, ...output)];
  const mean = levels.reduce((sum, level) => sum + level) / levels.length;
  return levels.map((level) => level - mean);
}

const likeness = (a: number[], b: number[]) =>
  a.reduce((sum, level, n) => sum + level * b[n]!, 0) / (Math.hypot(...a) * Math.hypot(...b));

const turned = (sketch: number[]) =>
  sketch.map((_, n) => sketch[(SIDE - 1 - (n % SIDE)) * SIDE + Math.floor(n / SIDE)]!);

it.each(names.filter((name) => !/\.wav$/i.test(name)))('shows %s the right way up', async (name) => {
  const { id, media } = library.assets.named(join(cameras, name));
  const jpeg = put(join(folder, 'thumbnail.jpg'), library.evidence.thumbnail(id, 0));
  const [thumbnail, upright] = [sketchOf(jpeg), sketchOf(join(cameras, name), String(media.video!.index))];
  const onItsSide = turned(upright);
  const wrongWays = [onItsSide, turned(onItsSide), turned(turned(onItsSide))];
  // The thumbnail may be of a keyframe a moment later, and a black picture has no wrong way up.
  const isBlack = [upright, thumbnail].flat().every((level) => Math.abs(level) < 5);
  expect(isBlack ? Infinity : likeness(thumbnail, upright)).toBeGreaterThan(
    Math.max(0.75, ...wrongWays.map((sketch) => likeness(thumbnail, sketch))),
  );
  const { width, height } = (await probe(jpeg)).video!;
  const shown = displaySize(media.video!);
  expect(width / height).toBeCloseTo(shown.width / shown.height, 1);
});
