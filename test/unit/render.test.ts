import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { dispatch } from '../../main/api/commands.ts';
import { Workspace } from '../../main/api/workspace.ts';
import { type Job, type Progress, unwatchedJob } from '../../main/base/job.ts';
import { probe } from '../../main/media/probe.ts';
import { secondsAt } from '../../main/time/frames.ts';
import { ntsc } from '../../main/time/rates.ts';
import { ratio } from '../../main/time/rational.ts';
import { burnInFrames, readBurntIn } from '../support/burnt-in-frames.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';

const newFolder = scratchFolders();
const media = newFolder();
const at = (name: string) => join(media, name);
const workspace = new Workspace(newFolder());
afterAll(() => workspace[Symbol.dispose]());

beforeAll(() => {
  burnInFrames(at('pal.mov'), {
    rate: ratio(25),
    frames: 100,
    firstNumber: 1000,
    options: ['-c:a', 'pcm_s16le'],
  });
  for (const name of ['ntsc.mp4', 'ntsc.mkv', 'ntsc.ts']) {
    burnInFrames(at(name), { rate: ntsc(30), frames: 120, firstNumber: 2000, options: ['-c:v', 'libx264'] });
  }
});

async function render(
  clips: [string, number, number][],
  more = {},
  job: Job = unwatchedJob,
): Promise<string> {
  const cut = { name: 'Cut', clips: clips.map(([name, start, end]) => ({ file: at(name), start, end })) };
  const request = { cut, format: 'mp4', output: join(newFolder(), 'cut.mp4'), ...more };
  return (await dispatch('exportCut', request, workspace, job)).files[0]!;
}

const count = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

it('cuts on exact frames in any container, however short the clip', async () => {
  const frames = (name: string, first: number, out: number): [string, number, number] => [
    name,
    secondsAt(first, ntsc(30)),
    secondsAt(out, ntsc(30)),
  ];
  const path = await render([
    frames('ntsc.mp4', 47, 60),
    frames('ntsc.mkv', 23, 24),
    frames('ntsc.ts', 71, 75),
    frames('ntsc.mkv', 110, 120),
    frames('ntsc.mp4', 0, 2),
  ]);
  expect(readBurntIn(path)).toEqual([
    ...count(2047, 2059),
    2023,
    ...count(2071, 2074),
    ...count(2110, 2119),
    2000,
    2001,
  ]);
  expect((await probe(path)).video).toMatchObject({ rate: ntsc(30), width: 256, height: 144 });
});

it('keeps sound in step with the picture from clip to clip, and reports progress', async () => {
  const steps: Progress[] = [];
  const clips = Array.from({ length: 8 }, (): [string, number, number] => ['pal.mov', 0.8, 1.24]);
  const path = await render(
    clips,
    { settings: { rate: '29.97' } },
    { ...unwatchedJob, report: (step) => steps.push(step) },
  );
  const sound = ffmpeg('-i', path, '-map', '0:a', '-ac', 1, '-f', 's8', '-');
  const clicks: number[] = [];
  for (const [sample, level] of new Int8Array(sound).entries()) {
    if (level > 40 && sample - (clicks.at(-1) ?? -Infinity) > 4800) clicks.push(sample);
  }
  // Each clip takes 14 frames, and has its click 0.2 s in.
  expect(clicks.map((sample) => sample / 48_000)).toEqual(
    clips.map((_, index) => expect.closeTo(secondsAt(14 * index, ntsc(30)) + 0.2, 3) as number),
  );
  const last = steps.findLast((step) => step.task === 'Rendering')!;
  expect(last.done).toBeCloseTo(last.total);
});

it('fits stills, sound alone, silent and squeezed footage into one picture', async () => {
  const white = ['-f', 'lavfi', '-i', 'color=white:s=96x48:r=25:d=1'];
  ffmpeg(...white, '-frames', 1, at('still.png'));
  ffmpeg(...white, '-vf', 'setsar=1/2', at('squeezed.mp4'));
  ffmpeg('-f', 'lavfi', '-i', 'sine=d=1', '-ac', 6, at('sound.wav'));
  const path = await render(
    [
      ['still.png', 0, 0.2],
      ['sound.wav', 0, 0.2],
      ['squeezed.mp4', 0, 0.2],
    ],
    { settings: { size: { width: 128, height: 64 } } },
  );
  const rows = ffmpeg('-i', path, '-vf', 'crop=iw:2', '-pix_fmt', 'gray', '-f', 'rawvideo', '-');
  const whiteWidths = count(0, rows.length / 256 - 1).map(
    (frame) => rows.subarray(frame * 256, frame * 256 + 128).filter((level) => level > 128).length,
  );
  expect(whiteWidths).toEqual([128, 0, 64].flatMap((width) => Array.from({ length: 5 }, () => width)));
  expect((await probe(await render([['sound.wav', 0, 0.5]]))).video).toBeUndefined();
});

it('leaves nothing behind when cancelled', async () => {
  const folder = newFolder();
  const stop = new AbortController();
  const job = { signal: stop.signal, report: ({ done }: Progress) => (done > 0 ? stop.abort() : undefined) };
  const clips = Array.from({ length: 20 }, (): [string, number, number] => ['pal.mov', 0, 4]);
  await expect(render(clips, { output: join(folder, 'cut.mp4') }, job)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(readdirSync(folder)).toEqual([]);
});

it('replaces its own render, but no other video', async () => {
  const output = await render([['pal.mov', 0, 0.2]]);
  expect(readBurntIn(await render([['pal.mov', 1, 1.08]], { output }))).toEqual([1025, 1026]);
  await expect(render([['pal.mov', 0, 1]], { output: at('ntsc.mp4') })).rejects.toThrow('may be media');
  expect(existsSync(at('ntsc.mp4'))).toBe(true);
});
