import { rmSync, statSync, truncateSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { unwatchedJob } from '../../main/base/job.ts';
import { timeOfChange } from '../../main/indexing/change-times.ts';
import { looksUnchanged, sketchOf } from '../../main/indexing/sketches.ts';
import type { Frame } from '../../main/media/decode.ts';
import { planFrames } from '../../main/media/frame-plan.ts';
import { readFrames, readFramesInParts } from '../../main/media/frames.ts';
import { indexedPackets } from '../../main/media/packet-index.ts';
import { listPackets } from '../../main/media/packets.ts';
import { probe } from '../../main/media/probe.ts';
import { forOneDecoder, sectionsOf, splitSection } from '../../main/media/sections.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { runsOf } from '../support/noted-runs.ts';
import { scratchFolders } from '../support/scratch.ts';

const newFolder = scratchFolders();
const { signal } = unwatchedJob;
const SIZE = { width: 224, height: 224 };

async function make(name: string, source: string, ...options: (string | number)[]) {
  const path = join(newFolder(), name);
  ffmpeg('-f', 'lavfi', '-i', source, ...options, path);
  return { path, media: await probe(path) };
}

async function sample(footage: Awaited<ReturnType<typeof make>>, from = 0) {
  const [frames, ways]: [Frame[], string[]] = [[], []];
  for await (const section of sectionsOf(footage, from, signal)) {
    ways.push(section.plan.decode);
    frames.push(
      ...(await Array.fromAsync(readFrames(footage, section, { size: SIZE, thumbnails: true, signal }))),
    );
  }
  return { frames, ways };
}

describe('about one frame a second, at its true time', () => {
  // Each frame's brightness tells its number.
  const counting = "color=s=64x36:r=25:d=8,format=yuv420p,geq=lum='16+N':cb=128:cr=128";
  const numberOf = ({ pixels }: Frame) => (pixels[0]! * 219) / 255;
  const h264 = (gop: number) => ['-c:v', 'libx264', '-qp', 1, '-bf', 2, '-g', gop, '-sc_threshold', 0];

  test.each([
    ['camera.mp4', 'keyframes', h264(25)],
    ['short-groups.mts', 'chosen-packets', h264(12)],
    ['screen.mp4', 'reference-frames', h264(250)],
    ['late.mkv', 'reference-frames', [...h264(50), '-output_ts_offset', 7]],
    ['intra.mov', 'chosen-packets', ['-c:v', 'prores']],
    ['late intra.mov', 'chosen-packets', ['-c:v', 'prores_ks', '-profile:v', 4, '-output_ts_offset', 3.3]],
    [
      'avid.mov',
      'chosen-packets',
      ['-s', '256x144', '-c:v', 'dnxhd', '-profile:v', 'dnxhr_sq', '-pix_fmt', 'yuv422p'],
    ],
    ['old.avi', 'chosen-packets', ['-c:v', 'mjpeg', '-q:v', 1]],
  ])('%s is decoded as %s', async (name, way, options) => {
    const { frames, ways } = await sample(await make(name, counting, ...options));
    expect(ways).toEqual([way]);
    const posts = [0, ...frames.map(({ time }) => time), 8];
    expect(Math.max(...posts.slice(1).map((time, n) => time - posts[n]!))).toBeLessThan(1.3);
    expect(frames.length).toBeLessThanOrEqual(9);
    for (const frame of frames) {
      expect(Math.abs(numberOf(frame) - frame.time * 25)).toBeLessThan(1.6);
      expect([...frame.jpeg!.subarray(0, 2)]).toEqual([0xff, 0xd8]);
    }
  });

  test.each([
    ['H.264.mp4', 30, ['-sc_threshold', 0, '-g', 30, '-x264-params', 'open-gop=1']],
    ['H.264 in short groups.mts', 50, ['-sc_threshold', 0, '-g', 25, '-x264-params', 'open-gop=1']],
    [
      'slow motion.mp4',
      480,
      ['-c:v', 'libx265', '-preset', 'ultrafast', '-x265-params', 'log-level=error:keyint=240:scenecut=0'],
    ],
    ['MPEG-2.mpg', 25, ['-c:v', 'mpeg2video', '-g', 12, '-bf', 2]],
  ])('open groups of pictures leave no gap: %s', async (name, rate, options) => {
    const { frames } = await sample(await make(name, `testsrc2=s=64x64:r=${rate}:d=8`, ...options));
    const posts = [0, ...frames.map(({ time }) => time), 8];
    const gaps = posts.slice(1).map((time, n) => time - posts[n]!);
    expect(Math.max(...gaps)).toBeLessThan(1.5);
    expect(Math.min(...gaps)).toBe(0);
  });

  test('a frame that a screen recorder holds is seen, though it comes just after another', async () => {
    const footage = await make(
      'held.mp4',
      `${counting},select='lte(n,30)+gte(n,190)'`,
      '-fps_mode',
      'vfr',
      ...h264(250),
    );
    expect((await sample(footage)).frames.map(({ time }) => time)).toContain(30 / 25);
  });

  test('a run that resumes gives the frames that an unbroken one does', async () => {
    const footage = await make('long.mts', 'testsrc2=s=64x36:r=5:d=320', '-g', 37, '-preset', 'ultrafast');
    const [whole, rest] = [await sample(footage), await sample(footage, 240)];
    expect(whole.frames).toHaveLength(320);
    const shown = (frames: Frame[]) =>
      frames.map(({ time, pixels }) => [time, Buffer.from(pixels).toString('base64', 0, 6000)]);
    expect(shown(rest.frames)).toEqual(shown(whole.frames.slice(240)));
  });

  test.each([
    ['keyframes.mp4', ['-g', 30]],
    ['long groups.mkv', ['-g', 50]],
    ['stream.mts', ['-g', 50]],
  ])('several decoders give the frames that one does: %s', async (name, options) => {
    const footage = await make(name, 'testsrc2=s=64x36:r=30000/1001:d=26', '-sc_threshold', 0, ...options);
    const [section] = await Array.fromAsync(sectionsOf(footage, 0, signal));
    expect(splitSection(section!, 3)).toHaveLength(3);
    const request = { size: { width: 16, height: 16 }, signal };
    expect(await Array.fromAsync(readFramesInParts(footage, section!, request, 3))).toEqual(
      await Array.fromAsync(readFrames(footage, section!, request)),
    );
  });

  test.skipIf(process.platform === 'win32' || availableParallelism() === 1)(
    'a decoder keeps to the cores that it is allowed',
    async () => {
      const footage = await make('gentle.mp4', 'testsrc2=s=64x36:r=25:d=2');
      const [section] = await Array.fromAsync(sectionsOf(footage, 0, signal));
      const read = () => Array.fromAsync(readFramesInParts(footage, section!, { size: SIZE, signal }, 1));
      expect(await runsOf('ffmpeg', newFolder(), read)).toEqual([expect.stringMatching(/-threads 1 .* -i /)]);
    },
  );

  test.each([
    ['H.264.mp4', []],
    ['stream.mts', []],
    ['VP9.webm', ['-deadline', 'realtime']],
    ['MPEG-4.avi', []],
  ])('a decoder that is fed the keyframes alone gives the same frames: %s', async (name, options) => {
    const footage = await make(
      name,
      'testsrc2=s=64x36:r=30000/1001:d=10',
      '-sc_threshold',
      0,
      '-g',
      30,
      ...options,
    );
    const [section] = await Array.fromAsync(sectionsOf(footage, 0, signal));
    const fed = forOneDecoder(section!);
    expect([section!.plan.decode, fed.plan.decode]).toEqual(['keyframes', 'chosen-packets']);
    const request = { size: { width: 16, height: 16 }, signal };
    const [ours, usual] = [fed, section!].map((own) => Array.fromAsync(readFrames(footage, own, request)));
    expect(await ours).toEqual(
      (await usual)!.map((frame) => ({ ...frame, time: expect.closeTo(frame.time, 4) as number })),
    );
  });

  test.each([
    ['reordered.mp4', []],
    ['negative offsets.mp4', ['-movflags', '+negative_cts_offsets']],
    ['fragments.mp4', ['-movflags', 'frag_keyframe+empty_moov']],
    ['late.mov', ['-output_ts_offset', 1.5]],
    ['hevc.mov', ['-c:v', 'libx265', '-x265-params', 'log-level=error']],
  ])('the index of %s lists the packets that ffprobe does', async (name, options) => {
    const footage = await make(name, 'testsrc2=s=64x64:r=30000/1001:d=4', '-g', 30, ...options);
    const listed = await listPackets(footage, { start: 0, end: footage.media.duration });
    expect(listed).toHaveLength(120);
    expect(await indexedPackets(footage)).toEqual(
      listed.map(({ time, bytes, key }) => ({ time: expect.closeTo(time, 5) as number, bytes, key })),
    );
  });

  test('an index that is trimmed, damaged or gone is left to ffprobe', async () => {
    const whole = await make('whole.mp4', 'testsrc2=s=64x64:r=25:d=6', '-g', 25, '-sc_threshold', 0);
    const path = join(newFolder(), 'trimmed.mp4');
    ffmpeg('-ss', 1.4, '-i', whole.path, '-c', 'copy', path);
    const trimmed = { path, media: await probe(path) };
    expect(await indexedPackets(trimmed)).toBeUndefined();
    expect((await sample(trimmed)).frames.map(({ time }) => time.toFixed(1))).toEqual([
      '0.6',
      '1.6',
      '2.6',
      '3.6',
    ]);

    truncateSync(whole.path, statSync(whole.path).size - 900);
    expect(await indexedPackets(whole)).toBeUndefined();
    rmSync(whole.path);
    await expect(sample(whole)).rejects.toMatchObject({ code: 'unreadable-media' });
  });

  test('no plan leaves a gap, however the keyframes fall', async () => {
    const packets = fc
      .array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 30 })
      .map((groups) =>
        groups
          .flatMap((length) => Array.from({ length }, (_, n) => n === 0))
          .map((key, n) => ({ key, time: n / 25, bytes: 1, position: n })),
      );
    await fc.assert(
      fc.property(packets, (listed) => {
        const end = listed.length / 25;
        const posts = [0, ...planFrames(listed, { start: 0, end }).times, end];
        expect(Math.max(...posts.slice(1).map((time, n) => time - posts[n]!))).toBeLessThan(1.31);
      }),
      { seed: 1 },
    );
  });
});

test('a clip’s packets are listed once for all the stages that read it', async () => {
  const footage = await make('clip.mkv', 'testsrc2=s=64x36:d=2');
  const sections = () => Array.fromAsync(sectionsOf(footage, 0, signal));
  const first = await sections();
  rmSync(footage.path);
  expect(first[0]!.packets).toHaveLength(50);
  expect(await sections()).toEqual(first);
});

describe('changes of picture', () => {
  const sketch = (filters: string) =>
    sketchOf(
      ffmpeg(
        '-f',
        'lavfi',
        '-i',
        `mandelbrot=s=700x400,${filters},scale=224:224:flags=area`,
        '-frames:v',
        1,
        '-pix_fmt',
        'rgb24',
        '-f',
        'rawvideo',
        '-',
      ),
    );
  const still = sketch('crop=640:360:30:20');

  test('grain and a little drift are no change', () => {
    expect(looksUnchanged(still, sketch('crop=640:360:30:20,noise=alls=12'))).toBe(true);
    expect(looksUnchanged(still, sketch('crop=640:360:52:27'))).toBe(true);
  });

  test('a small thing that enters the frame is one', () => {
    expect(looksUnchanged(still, sketch('crop=640:360:30:20,drawbox=60:40:50:40:white:fill'))).toBe(false);
  });

  test('a cut at which the encoder put a keyframe is placed on it', async () => {
    const footage = await make(
      'scenes.mp4',
      'testsrc2=s=320x180:d=4.2[a];smptehdbars=s=320x180:d=4[b];[a][b]concat',
      '-g',
      50,
      '-force_key_frames',
      4.2,
    );
    expect(timeOfChange(await listPackets(footage, { start: 0, end: 8 }), 4, 5)).toBeCloseTo(4.2);
  });

  test('a cut between two sampled frames is placed from the sizes of the packets', async () => {
    const footage = await make(
      'cut.mp4',
      'testsrc2=s=320x180:d=2.2[a];smptehdbars=s=320x180:d=2,noise=alls=30[b];[a][b]concat',
      '-g',
      25,
      '-sc_threshold',
      0,
    );
    expect(Math.abs(timeOfChange(await listPackets(footage, { start: 0, end: 4 }), 2, 3) - 2.2)).toBeLessThan(
      0.13,
    );
  });
});
