import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { probe } from '../../../main/media/probe.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { runsOf } from '../../support/noted-runs.ts';
import { scratchFolders } from '../../support/scratch.ts';

const newFolder = scratchFolders();

/** Each has its own length, timecode and date, and these options. */
function cardOf(clips: string[]): string[] {
  const card = newFolder();
  return clips.map((options, n) => {
    const path = join(card, `C000${n}.MP4`);
    ffmpeg(
      ...['-f', 'lavfi', '-i', 'testsrc2=s=128x96:r=25[out0];sine=r=48000[out1]', '-t', 0.4 + 0.2 * n],
      ...['-timecode', `01:00:${10 + n}:00`, '-metadata', `creation_time=2024-05-${10 + n}T09:00:00Z`],
      ...options.split(' ').filter(Boolean),
      path,
    );
    return path;
  });
}

async function probeInTurn(paths: string[]) {
  const described = [];
  for (const path of paths) described.push(await probe(path));
  return described;
}

function alone(path: string): string {
  const copy = join(newFolder(), basename(path));
  copyFileSync(path, copy);
  return copy;
}

const interlaced = (order: string) => `-flags +ildct -vf setfield=${order} -x264-params ${order}=1`;
const WIDE_GAMUT = '-pix_fmt yuv420p10le -color_primaries bt2020 -color_trc';

test.each([
  ['are alike', ['', '', '', '']],
  [
    'differ in depth, pixel shape, rate or sound',
    ['', '', '-pix_fmt yuv422p10le', '', '-vf setsar=2', '', '-r 50', '', '-ac 2'],
  ],
  ['are interlaced either way', ['', '', ...['tff', 'tff', 'tff', 'bff'].map(interlaced)]],
  [
    'are HDR or not',
    ['', '', `${WIDE_GAMUT} bt2020-10`, `${WIDE_GAMUT} bt2020-10`, `${WIDE_GAMUT} arib-std-b67`],
  ],
  [
    'start late, or are in fragments',
    ['', '', '-output_ts_offset 3', '', '-movflags frag_keyframe+empty_moov'],
  ],
])('clips that %s are each read as they would be alone', async (_, clips) => {
  const paths = cardOf(clips);
  expect(await probeInTurn(paths)).toEqual(await probeInTurn(paths.map(alone)));
});

describe.skipIf(process.platform === 'win32')('with an ffprobe that notes its runs', () => {
  async function runsFor(clips: string[]): Promise<string[]> {
    const paths = cardOf(clips);
    const runs = await runsOf('ffprobe', newFolder(), () => probeInTurn(paths));
    return runs.map((run) => (run.includes('-nofind_stream_info') ? 'header' : 'decoded'));
  }

  test('only the first clips of a card of H.264 are decoded', async () => {
    const runs = await runsFor(Array<string>(4).fill('-s 64x48'));
    expect(runs).toEqual(['decoded', 'header', 'decoded', 'header', 'header']);
  });

  test('clips in another codec are each probed once', async () => {
    expect(await runsFor(Array<string>(3).fill('-c:v mpeg4'))).toEqual(['decoded', 'decoded', 'decoded']);
  });
});
