import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ntsc } from '../../main/time/rates.ts';
import { type Rational, ratio } from '../../main/time/rational.ts';
import { formatTimecode, parseTimecode } from '../../main/time/timecode.ts';
import { burnInFrames } from '../support/burnt-in-frames.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { dropOnWindow, launch, resize, type RunningWindow } from './support/launch.ts';
import { type Panels, panelsOf } from './support/panels.ts';
import { describeWindow, expectSoon, expectAccessible, expectText } from './support/suite.ts';

const scratch = scratchFolders();
const FRAMES = 300;
const START = '01:00:00:00';

const FILMS: [
  name: string,
  how: 'as it is' | 'through ffmpeg' | 'either way',
  rate: Rational,
  options: string,
][] = [
  ['h264.mp4', 'as it is', ntsc(30), '-c:v libx264 -preset veryfast'],
  ['prores.mov', 'through ffmpeg', ntsc(24), '-c:v prores -pix_fmt yuv422p10le -c:a pcm_s24le'],
  [
    'hevc-10-bit.mov',
    'either way',
    ratio(50),
    '-c:v libx265 -preset ultrafast -x265-params log-level=none -pix_fmt yuv420p10le',
  ],
  ['mpeg2.mxf', 'through ffmpeg', ratio(25), '-c:v mpeg2video -bf 2 -c:a pcm_s16le'],
];

let running: RunningWindow;
let ui: Panels;
let counting = { rate: ratio(25), dropFrame: false };

const timecodeOf = (frame: number) => formatTimecode(parseTimecode(START, counting)! + frame, counting);

/** The number burnt into the picture on screen, and the timecode beside it, read at one instant. */
const shown = () =>
  running.page.evaluate(() => {
    const video = document.querySelector('video')!;
    const timecode = document.querySelector('[role=timer]')!.textContent;
    if (video.readyState < video.HAVE_CURRENT_DATA || video.seeking) return { frame: NaN, timecode };
    const canvas = new OffscreenCanvas(16, 1).getContext('2d')!;
    canvas.drawImage(video, 0, 0, 16, 1);
    const levels = canvas.getImageData(0, 0, 16, 1).data.filter((_, index) => index % 4 === 0);
    return { frame: levels.reduce((sum, level, bit) => sum + (level > 128 ? 2 ** bit : 0), 0), timecode };
  });

const frameShown = async () => (await shown()).frame;
const expectFrame = (frame: number) => expectSoon(shown).toEqual({ frame, timecode: timecodeOf(frame) });

/** Stops, and returns the frame on which the picture and the timecode have come to rest together. */
async function stop(): Promise<number> {
  await ui.press('k');
  await expectSoon(async () => {
    const { frame, timecode } = await shown();
    return timecode === timecodeOf(frame);
  }).toBe(true);
  return frameShown();
}

async function openFile(name: string): Promise<void> {
  counting = { rate: FILMS.find(([film]) => film === name)?.[2] ?? ratio(25), dropFrame: false };
  await ui.cards.filter({ hasText: name }).click();
  await ui.player.getByRole('heading', { name }).waitFor();
  await ui.press('k', 'Shift+I', 'Ctrl+3');
}

/** The point of the timeline at the middle of `frame`, when the whole file is in view. */
async function pointAt(frame: number): Promise<[number, number]> {
  const box = (await ui.player.locator('.lanes .track').boundingBox())!;
  return [box.x + (box.width * (frame + 0.5)) / FRAMES, box.y + 10];
}

async function clickTimeline(frame: number): Promise<number> {
  await running.page.mouse.click(...(await pointAt(frame)));
  await expectSoon(async () => Math.abs((await frameShown()) - frame)).toBeLessThan(3);
  return stop();
}

/** The pitch that the player is sounding now, to the nearest hundred hertz. */
const pitch = () =>
  running.page.evaluate(async () => {
    const video = document.querySelector('video') as HTMLVideoElement & { captureStream(): MediaStream };
    const stream = video.captureStream();
    if (stream.getAudioTracks().length === 0) return 0;
    const audio = new AudioContext();
    const analyser = audio.createAnalyser();
    audio.createMediaStreamSource(stream).connect(analyser);
    await new Promise((resolve) => setTimeout(resolve, 300));
    const levels = new Float32Array(analyser.frequencyBinCount);
    analyser.getFloatFrequencyData(levels);
    await audio.close();
    return (
      100 * Math.round((levels.indexOf(Math.max(...levels)) * audio.sampleRate) / analyser.fftSize / 100)
    );
  });

describeWindow('the player', () => {
  beforeAll(async () => {
    const folder = scratch();
    for (const [name, , rate, options] of FILMS) {
      burnInFrames(join(folder, name), {
        rate,
        frames: FRAMES,
        firstNumber: 0,
        options: [...options.split(' '), '-timecode', START],
      });
    }
    const tone = (hertz: number) => ['-f', 'lavfi', '-i', `sine=${hertz}:r=48000:d=12`];
    ffmpeg(
      '-i',
      join(folder, 'mpeg2.mxf'),
      ...tone(400),
      ...tone(2000),
      '-map',
      '0:v',
      '-map',
      1,
      '-map',
      2,
      '-c:v',
      'copy',
      join(folder, 'two-tracks.mxf'),
    );
    ffmpeg(...tone(1000), join(folder, 'tone.mp3'));
    ffmpeg('-f', 'lavfi', '-i', 'testsrc2=s=640x480', '-frames:v', 1, join(folder, 'still.png'));
    // Footage plays as soon as it has been read, so nothing here waits for a model.
    rushesJson('pause');
    running = await launch();
    ui = panelsOf(running.page);
    await resize(running, 1280, 720);
    await ui.button('Choose a folder…').waitFor();
    await dropOnWindow(running, [folder], () => expectAccessible(running.page, 'dropping'));
    await ui.cards.nth(6).waitFor();
  });

  afterAll(() => running.close());

  test.each(FILMS)('%s plays and seeks %s, with the timecode of the frame shown', async (name, how) => {
    await openFile(name);
    await expectFrame(0);
    const streamed = await running.page
      .locator('video')
      .evaluate(({ src }: HTMLVideoElement) => src.startsWith('blob:'));
    expect([streamed ? 'through ffmpeg' : 'as it is', 'either way']).toContain(how);

    await ui.press('ArrowRight', 'ArrowRight', 'ArrowRight');
    await expectFrame(3);
    const landed = await clickTimeline(200);
    for (let back = 1; back <= 8; back++) {
      await ui.press('ArrowLeft');
      await expectFrame(landed - back);
    }
    await ui.press('Space');
    await expectSoon(frameShown).toBeGreaterThan(landed + 10);
    const stopped = await stop();
    await ui.press('ArrowRight');
    await expectFrame(Math.min(stopped + 1, FRAMES - 1));
    await ui.press('Shift+O');
    await expectFrame(FRAMES - 1);
  });

  test('J, K and L shuttle, and a converted file plays through to its end', async () => {
    await openFile('prores.mov');
    await ui.press('l', 'l', 'l');
    await expectText(ui.player).toContain('4×');
    await expectFrame(FRAMES - 1);
    await ui.button('Play').waitFor();
    await ui.press('j', 'j');
    await expectText(ui.player).toContain('−2×');
    await expectSoon(frameShown).toBeLessThan(FRAMES - 30);
    const stopped = await stop();
    await running.page.keyboard.down('k');
    await ui.press('l');
    await running.page.keyboard.up('k');
    await expectFrame(stopped + 1);
  });

  test('I and O mark a range, whose edges can be dragged, and which loops', async () => {
    await openFile('mpeg2.mxf');
    await ui.press('Shift+ArrowRight', 'i', 'Shift+ArrowRight', 'Shift+ArrowRight', 'o');
    await expectText(ui.marks).toBe('01:00:01:00\n01:00:03:00\n00:02:01');

    await ui.player.getByRole('slider', { name: 'Out point' }).hover();
    await running.page.mouse.down();
    await running.page.mouse.move(...(await pointAt(40)), { steps: 4 });
    await running.page.mouse.up();
    await expectText(ui.marks).toMatch(/^01:00:01:00\n01:00:01:1[3-6]/);
    await ui.player.getByRole('slider', { name: 'In point' }).press('ArrowRight');
    await expectText(ui.marks).toMatch(/^01:00:01:01/);
    await expectFrame(26);

    await ui.press('Ctrl+l', 'Ctrl+3', 'Space');
    const seen: number[] = [];
    await expectSoon(async () => {
      seen.push(...[await frameShown()].filter(Number.isFinite));
      return seen.filter((frame, index) => frame < seen[index - 1]!).length;
    }).toBeGreaterThanOrEqual(2);
    expect(Math.min(...seen)).toBeGreaterThanOrEqual(26);
    await ui.press('k', 'Ctrl+l');
    await expectAccessible(running.page, 'marked-range');
  });

  test('the chosen audio track is the one that sounds, and that the waveform shows', async () => {
    await openFile('two-tracks.mxf');
    for (const [track, hertz] of [
      ['Track 2', 2000],
      ['Track 1', 400],
    ] as const) {
      await ui.button(/^Audio:/).click();
      await expectAccessible(running.page, 'audio-tracks');
      await running.page.getByRole('menuitem', { name: track, exact: true }).click();
      await ui.button(`Audio: ${track}`).waitFor();
      await ui.press('Ctrl+3', 'l');
      await expectSoon(pitch).toBe(hertz);
      await ui.press('k', 'Shift+I');
    }
    await expectSoon(() => ui.player.locator('.waveform path').getAttribute('d')).toMatch(/V0\.[1-9]/);
    expect(await ui.player.locator('.filmstrip > *').count()).toBeGreaterThan(4);
  });

  test('sound alone plays, and a still is shown', async () => {
    await openFile('tone.mp3');
    await ui.press('Space');
    await expectSoon(pitch).toBe(1000);
    await expectText(ui.timecode).not.toBe('00:00:00:00');
    await ui.press('k');
    await expectAccessible(running.page, 'sound-only');

    const picture = running.page.waitForResponse(/\/frame\//);
    await openFile('still.png');
    expect((await picture).status()).toBe(200);
    await expectText(ui.transcript).toContain('This file has no sound');
    await expectAccessible(running.page, 'still');
  });
});
