import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import type { Footage } from '../../../main/base/media-info.ts';
import { fileResponse } from '../../../main/desktop/file-response.ts';
import { streamStretch } from '../../../main/media/playback.ts';
import { readFilmstrip, readPeaks } from '../../../main/media/previews.ts';
import { probe } from '../../../main/media/probe.ts';
import { ntsc } from '../../../main/time/rates.ts';
import { ratio } from '../../../main/time/rational.ts';
import { burnInFrames, readBurntIn } from '../../support/burnt-in-frames.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const { signal } = unwatchedJob;
const FRAMES = 100;

async function numbered(name: string, options: string, rate = ratio(25)): Promise<Footage> {
  const path = join(scratch(), name);
  burnInFrames(path, { rate, frames: FRAMES, firstNumber: 0, options: options.split(' ') });
  return { path, media: await probe(path) };
}

async function stretchOf(footage: Footage, first: number, count: number, track = 0): Promise<string> {
  const path = join(scratch(), 'stretch.mp4');
  const stream = await streamStretch(footage, { first, count, group: 6, track });
  writeFileSync(path, await buffer(stream as never));
  return path;
}

const from = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

describe('a stretch for playback', () => {
  test.each([
    ['open-gop.mov', '-c:v libx265 -x265-params log-level=none:open-gop=1 -pix_fmt yuv420p10le', ntsc(24)],
    ['xdcam.mxf', '-c:v mpeg2video -bf 2 -g 12 -c:a pcm_s16le', ntsc(30)],
    ['avchd.mts', '-c:v libx264 -c:a ac3', ntsc(60)],
    ['late.mkv', '-c:v libx264 -output_ts_offset 7', ntsc(30)],
    ['old.avi', '-c:v mjpeg -pix_fmt yuvj420p -c:a pcm_s16le', ratio(25)],
  ])('of %s holds exactly the frames asked for', async (name, options, rate) => {
    const footage = await numbered(name, options, rate);
    for (const first of [0, 23, 47, 72]) {
      expect(readBurntIn(await stretchOf(footage, first, 12))).toEqual(from(first, 12));
    }
  });

  test('holds the last frame past the end of the file', async () => {
    const footage = await numbered('end.mov', '-c:v prores -pix_fmt yuv422p10le');
    expect(readBurntIn(await stretchOf(footage, 96, 6))).toEqual([96, 97, 98, 99, 99, 99]);
    expect(readBurntIn(await stretchOf(footage, 114, 6))).toEqual([99, 99, 99, 99, 99, 99]);
  });

  test('keeps its sound in step, to the sample', async () => {
    const footage = await numbered('click.mov', '-c:v prores -pix_fmt yuv422p10le -c:a pcm_s16le');
    const sound = ffmpeg('-i', await stretchOf(footage, 45, 12), '-ac', 1, '-f', 's16le', '-');
    const samples = from(0, sound.length / 2).map((index) => sound.readInt16LE(2 * index));
    expect(samples).toHaveLength((12 * 48_000) / 25);
    expect(samples.findIndex((sample) => sample > 5000)).toBe((5 * 48_000) / 25);
  });

  test('names what is wrong with the request or the file', async () => {
    const footage = await numbered('broken.mov', '-c:v libx264');
    await expect(stretchOf(footage, 0, 6, 3)).rejects.toThrow('no such audio track');
    writeFileSync(footage.path, 'not a film');
    await expect(stretchOf(footage, 0, 6)).rejects.toThrow('ffmpeg failed');
  });
});

test('a filmstrip holds evenly spaced frames', async () => {
  const footage = await numbered('strip.mp4', '-c:v libx264');
  const [strip, frames] = [join(scratch(), 'strip.jpg'), join(scratch(), 'frames.mkv')];
  writeFileSync(strip, await readFilmstrip(footage, { start: 1, end: 2.6, count: 4, box: 320 }, signal));
  ffmpeg('-i', strip, '-vf', 'untile=4x1', '-r', 100, frames);
  expect(readBurntIn(frames)).toEqual([25, 35, 45, 55]);
});

test('peaks lie where the sound is, on the chosen channel', async () => {
  const path = join(scratch(), 'sides.wav');
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    "aevalsrc='0.8*sin(2000*t)*between(t,1.1,1.9)|0.8*sin(2000*t)*gt(t,3.1)':d=4",
    path,
  );
  const footage = { path, media: await probe(path) };
  const loud = async (channel?: number) =>
    (await readPeaks(footage, { start: 1, end: 4, count: 3, track: 0, channel }, signal)).map(
      (peak) => peak > 0.3,
    );
  expect(await loud()).toEqual([true, false, true]);
  expect(await loud(1)).toEqual([false, false, true]);
});

test.each([
  [null, 200, '0123456789', null],
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['bytes=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=-2', 206, '89', 'bytes 8-9/10'],
  ['bytes=8-99', 206, '89', 'bytes 8-9/10'],
  ['bytes=10-', 416, '', 'bytes */10'],
])('a file is served by the range %s', async (range, status, body, contentRange) => {
  const path = join(scratch(), 'digits');
  writeFileSync(path, '0123456789');
  const response = await fileResponse(path, range);
  expect([response.status, await response.text(), response.headers.get('Content-Range')]).toEqual([
    status,
    body,
    contentRange,
  ]);
});
