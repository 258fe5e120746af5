import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import { displaySize } from '../../../main/base/media-info.ts';
import { isSilent, readAudio, readChannels, SAMPLE_RATE } from '../../../main/media/audio.ts';
import { readFrames } from '../../../main/media/frames.ts';
import { sectionsOf } from '../../../main/media/sections.ts';
import { probe } from '../../../main/media/probe.ts';
import { runTool } from '../../../main/media/run.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { fixture, put } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const { signal } = unwatchedJob;
const SIDE = 16;

/** Blue, with its top left quarter red. */
const card = (size: string, seconds = 3) =>
  `color=blue:s=${size}:r=25:d=${seconds},drawbox=0:0:iw/2:ih/2:red:fill`;

function make(name: string, source: string, options = ''): string {
  const path = join(scratch(), name);
  ffmpeg('-f', 'lavfi', '-i', source, ...options.split(' ').filter(Boolean), path);
  return path;
}

async function framesOf(path: string) {
  const footage = { path, media: await probe(path) };
  const frames = [];
  for await (const section of sectionsOf(footage, 0, signal)) {
    frames.push(
      ...(await Array.fromAsync(
        readFrames(footage, section, { size: { width: SIDE, height: SIDE }, signal }),
      )),
    );
  }
  return { ...footage, frames };
}

const pixelAt = (pixels: Uint8Array, x: number, y: number) => [
  ...pixels.subarray(3 * (y * SIDE + x), 3 * (y * SIDE + x + 1)),
];

/** Top left, top right, bottom left, bottom right. */
const quartersOf = (pixels: Uint8Array) =>
  [3, 12]
    .flatMap((y) => [3, 12].map((x) => pixelAt(pixels, x, y)))
    .map(([red, , blue]) => (red! > blue! ? 'red' : 'blue'));
const UPRIGHT = ['red', 'blue', 'blue', 'blue'];

describe('picture', () => {
  it.each([
    ['a.mp4', '256x144', '-c:v libx264 -g 9999'],
    ['a.mp4', '256x144', '-c:v libx265 -x265-params log-level=0 -preset ultrafast -pix_fmt yuv420p10le'],
    ['a.mkv', '64x64', '-c:v libaom-av1 -cpu-used 8'],
    ['a.mkv', '256x144', '-c:v libx264 -output_ts_offset 7'],
    ['a.webm', '256x144', '-c:v libvpx -deadline realtime -live 1'],
    ['a.mov', '256x144', '-c:v prores_ks'],
    ['a.mxf', '256x144', '-c:v dnxhd -profile:v dnxhr_lb -pix_fmt yuv422p'],
    ['a.mxf', '256x144', '-c:v mpeg2video -bf 2'],
    ['a.mts', '256x144', '-c:v libx264 -flags +ilme+ildct'],
    ['a.avi', '720x576', '-c:v dvvideo -pix_fmt yuv420p'],
    ['a.avi', '256x144', '-c:v libx264 -bf 2'],
    ['a.mpg', '256x144', '-c:v mpeg2video'],
  ])('reads each second of %s, %s, %s', async (name, size, options) => {
    const { media, frames } = await framesOf(make(name, card(size), options));
    expect(media.duration).toBeCloseTo(3, 0);
    expect(media.cutShort).toBeUndefined();
    expect(frames.map(({ time }) => Math.floor(time + 0.2))).toEqual(expect.arrayContaining([0, 1, 2]));
    expect(frames[0]!.time).toBeCloseTo(0, 2);
    expect(quartersOf(frames[0]!.pixels)).toEqual(UPRIGHT);
  });

  it.each([
    ['a clip of one frame', 'a.mp4', '-frames 1'],
    ['uneven frames', 'a.mkv', '-vf select=lt(n\\,3)+gt(n\\,60) -fps_mode vfr'],
    ['a JPEG', 'a.jpg', '-frames 1 -update 1'],
    ['a PNG whose name looks like a pattern', '100%d.png', '-frames 1 -update 1'],
  ])('reads %s', async (_, name, options) => {
    const { frames } = await framesOf(make(name, card('64x36'), options));
    expect(quartersOf(frames[0]!.pixels)).toEqual(UPRIGHT);
  });

  it('starts its clock where an edit list starts', async () => {
    const whole = make(
      'whole.mp4',
      `color=black:s=64x36:r=25:d=1[a];${card('64x36', 2)}[b];[a][b]concat`,
      '-g 999 -sc_threshold 0',
    );
    const trimmed = join(scratch(), 'trimmed.mp4');
    ffmpeg('-ss', 1, '-i', whole, '-c', 'copy', trimmed);
    const { media, frames } = await framesOf(trimmed);
    expect(media.duration).toBeCloseTo(2, 0);
    expect(quartersOf(frames[0]!.pixels)).toEqual(UPRIGHT);
  });

  it('knows the shape of anamorphic picture', async () => {
    const { video } = await probe(make('a.mov', card('144x108', 1), '-aspect 16:9'));
    expect(displaySize(video!)).toEqual({ width: 192, height: 108 });
  });

  it('turns a HEIC photo the right way up, and keeps where and when it was taken', async () => {
    const { media, frames } = await framesOf(fixture('upright.heic'));
    expect(quartersOf(frames[0]!.pixels)).toEqual(UPRIGHT);
    expect(media.video).toMatchObject({ still: true, width: 64, height: 96 });
    expect(media.shoot).toEqual({
      date: '2023-05-06T07:08:09',
      camera: 'Apple iPhone 15',
      position: { latitude: 48.85, longitude: -2.35 },
    });
  });

  it.each([
    [2, 'hflip'],
    [3, 'hflip,vflip'],
    [5, 'transpose=cclock_flip'],
    [6, 'transpose=cclock'],
    [8, 'transpose=clock'],
  ])('undoes EXIF orientation %i', async (orientation, turn) => {
    const jpeg = readFileSync(make('a.jpg', `${card('64x36')},${turn}`, '-frames 1'));
    const exif = Buffer.from(
      `ffe100224578696600004d4d002a00000008000101120003000000010${'00' + orientation}000000000000`,
      'hex',
    );
    const { frames } = await framesOf(
      put(join(scratch(), 'b.jpg'), Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)])),
    );
    expect(quartersOf(frames[0]!.pixels)).toEqual(UPRIGHT);
  });

  // The signals are those of ITU-R BT.2408 for an 18% grey card and for a white page.
  it.each([
    ['smpte2084', 0.38, 0.58],
    ['arib-std-b67', 0.38, 0.75],
  ])('shows grey as grey and white as white in %s', async (curve, grey, white) => {
    const levels = `nullsrc=s=64x64:d=1,format=yuv420p10le,geq=lum='64+876*if(lt(X,32),${grey},${white})':cb=512:cr=512`;
    const { frames } = await framesOf(
      make(
        'a.mkv',
        `${levels},setparams=color_trc=${curve}:color_primaries=bt2020:colorspace=bt2020nc`,
        `-c:v libx264 -color_trc ${curve}`,
      ),
    );
    expect(Math.abs(pixelAt(frames[0]!.pixels, 3, 8)[1]! - 110)).toBeLessThan(12);
    expect(pixelAt(frames[0]!.pixels, 12, 8)[1]).toBeGreaterThan(220);
  });

  it('shows one field of interlaced picture, and not a blend of two', async () => {
    const fields = "nullsrc=s=64x64:d=1,geq=lum='if(mod(Y,2),16,235)':cb=128:cr=128,setfield=tff";
    const { media, frames } = await framesOf(make('a.mts', fields, '-c:v libx264 -crf 1 -x264-params tff=1'));
    expect(media.video!.fieldOrder).toBe('upper');
    expect(pixelAt(frames[0]!.pixels, 8, 8)[1]).toBeGreaterThan(230);
  });

  it("keeps a camera's date, name and place", async () => {
    const tags =
      '-metadata creation_time=2019-06-14T17:03:20Z -metadata make=Canon -metadata model=C70 -metadata location=+48.8577-002.2950/';
    expect((await probe(make('a.mov', card('64x36', 1), tags))).shoot).toEqual({
      date: '2019-06-14T17:03:20',
      camera: 'Canon C70',
      position: { latitude: 48.8577, longitude: -2.295 },
    });
  });
});

describe('sound', () => {
  const peakOf = (samples: Float32Array) =>
    samples.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);

  it.each(['wav', 'mp3', 'flac', 'm4a', 'aac', 'aiff', 'opus'])('reads %s', async (extension) => {
    const path = make(`a.${extension}`, 'sine=d=2', '-ac 2');
    const footage = { path, media: await probe(path) };
    const [samples] = await Array.fromAsync(readAudio(footage, { from: 0, blockSeconds: 5, signal }));
    expect([footage.media.duration, samples!.length / SAMPLE_RATE]).toEqual([
      expect.closeTo(2, 0),
      expect.closeTo(2, 0),
    ]);
    expect(await isSilent(footage, signal)).toBe(false);
  });

  it('does not take cover art for picture', async () => {
    const cover = make('cover.png', card('64x64'), '-frames 1');
    const path = join(scratch(), 'a.mp3');
    ffmpeg('-f', 'lavfi', '-i', 'sine=d=1', '-i', cover, '-map', 0, '-map', 1, '-c:v', 'copy', path);
    expect(await probe(path)).toMatchObject({ video: undefined, audio: [{ codec: 'mp3' }] });
  });

  it('tells silence from a faint sound late in the last channel of the last track', async () => {
    const tracks = (last: string) =>
      make('a.mka', `anullsrc=d=20[out0];aevalsrc='0|0|${last}':d=20[out1]`, '-map 0 -c:a pcm_s16le');
    const [silent, faint] = [tracks('0'), tracks('0.003*sin(999*t)*between(t,19.5,19.8)')];
    expect(await isSilent({ path: silent, media: await probe(silent) }, signal)).toBe(true);
    expect(await isSilent({ path: faint, media: await probe(faint) }, signal)).toBe(false);
  });

  it('reads each channel of each track apart, and mixes them by the gains given', async () => {
    const path = make(
      'a.mka',
      "aevalsrc=0.1:d=2[out0];aevalsrc='0.2|-0.4':d=1[out1]",
      '-map 0 -c:a pcm_s16le',
    );
    const footage = { path, media: await probe(path) };
    const places = [
      { track: 0, number: 0 },
      { track: 1, number: 0 },
      { track: 1, number: 1 },
    ];
    const channels = await readChannels(
      footage,
      places,
      [
        { start: 0.2, end: 0.7 },
        { start: 1.2, end: 1.7 },
      ],
      signal,
    );
    expect(channels.map((samples) => [4000, 12_000].map((at) => Math.round(10 * samples[at]!)))).toEqual([
      [1, 1],
      [2, 0],
      [-4, 0],
    ]);
    const [mixed] = await Array.fromAsync(
      readAudio({ ...footage, mix: [[1], [1, -1]] }, { from: 0, blockSeconds: 2, signal }),
    );
    expect([mixed![8000], mixed![24_000]]).toEqual([expect.closeTo(0.7), expect.closeTo(0.1)]);
  });

  it('pads sound that starts after the picture', async () => {
    const path = make('a.mkv', card('64x36'), '-itsoffset 1 -f lavfi -i sine=d=2 -c:a pcm_s16le');
    const blocks = await Array.fromAsync(
      readAudio({ path, media: await probe(path) }, { from: 0, blockSeconds: 0.95, signal }),
    );
    expect(blocks.slice(0, 2).map((block) => peakOf(block) > 0.05)).toEqual([false, true]);
  });
});

describe('damage', () => {
  const firstHalfOf = (path: string) =>
    put(path, readFileSync(path).subarray(0, readFileSync(path).length >> 1));

  it.each([
    ['a.mp4', 'testsrc=s=64x36:d=8', '-g 1 -movflags +faststart'],
    ['a.mkv', 'testsrc=s=64x36:d=8', '-g 1'],
    ['a.wav', 'sine=d=8', ''],
  ])('finds how much is left of half of %s', async (name, source, options) => {
    expect(await probe(firstHalfOf(make(name, source, options)))).toMatchObject({
      cutShort: true,
      duration: expect.closeTo(4, 0),
    });
  });

  it('says what is wrong with a file that cannot be opened', async () => {
    await expect(probe(firstHalfOf(make('a.mov', 'testsrc=s=64x36:d=8')))).rejects.toThrow(/cut short/);
    await expect(probe(put(join(scratch(), 'a.avi'), 'Not a film at all'))).rejects.toThrow(/damaged/);
    await expect(probe(put(join(scratch(), 'a.heic'), 'Not a photo at all'))).rejects.toThrow(
      /not a whole HEIC/,
    );
  });

  it('stops an ffmpeg that hangs', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const waitingForInput = runTool('ffmpeg', ['-f', 's16le', '-i', 'pipe:0', '-f', 'wav', 'pipe:1']);
    vi.advanceTimersByTime(10 * 60_000);
    await expect(waitingForInput).rejects.toMatchObject({
      code: 'process-crashed',
      message: expect.stringMatching(/gave nothing/),
    });
  });
});
