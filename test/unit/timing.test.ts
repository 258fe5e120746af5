import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { frameRateOf, hasVariableRate } from '../../main/media/frame-rate.ts';
import type { ProbedStream } from '../../main/media/probe-output.ts';
import { probe } from '../../main/media/probe.ts';
import { startTimecodeOf } from '../../main/media/start-timecode.ts';
import { formatRate, ntsc } from '../../main/time/rates.ts';
import { sourceTimecode } from '../../main/time/timecode.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';

const folder = scratchFolders()();

it.each([
  // As ffprobe reports real cameras, phones and screen recorders.
  ['30000/1001', '30000/1001', '29.97', false],
  ['2997/100', '2997/100', '29.97', false],
  ['1000000/33333', '1000000/33333', '30', false],
  ['50/1', '25/1', '25', false],
  ['15/1', '15/1', '15', false],
  ['25/2', '25/2', '12.5', false],
  ['25/1', '0/0', '25', false],
  ['30000/1001', '72000/2401', '29.97', true],
  ['30/1', '140000/5087', '30', true],
  ['2999/100', '2999/100', '30', true],
  ['120/1', '1192500/39913', '29.97', true],
  ['120/1', '45/1', '60', true],
  ['1000/1', '0/0', '30', true],
  ['600/1', '12600/1703', '30', true],
])('takes a grid of %s and an average of %s for %s fps', (grid, average, rate, variable) => {
  const stream = { index: 0, r_frame_rate: grid, avg_frame_rate: average };
  expect([formatRate(frameRateOf(stream)), hasVariableRate(stream)]).toEqual([rate, variable]);
});

describe('the start timecode', () => {
  function filmed(name: string, rate: string, timecode: string): string {
    const path = join(folder, name);
    ffmpeg('-f', 'lavfi', '-i', `color=s=64x64:r=${rate}:d=0.2`, '-timecode', timecode, path);
    return path;
  }

  it.each([
    ['a.mov', '24000/1001', '10:20:30:23'],
    ['b.mp4', '30000/1001', '01:00:00;02'],
    ['c.mov', '30000/1001', '01:00:00:02'],
    ['d.mov', '60000/1001', '23:59:59;58'],
    ['e.mxf', '25', '09:00:00:12'],
    ['f.mxf', '30000/1001', '09:01:00;02'],
    ['g.mkv', '50', '02:00:00:49'],
  ])('is read from %s at %s', async (name, rate, timecode) => {
    expect(sourceTimecode(await probe(filmed(name, rate, timecode)), 0)).toBe(timecode);
  });

  it('is read from a track that wrongly claims drop-frame at 24', async () => {
    const path = filmed('flagged.mov', '24', '05:00:00:10');
    const bytes = readFileSync(path);
    // The flags follow the sample description's name and twelve more bytes.
    bytes.writeUInt32BE(1, bytes.indexOf('tmcd', bytes.lastIndexOf('stsd')) + 16);
    writeFileSync(path, bytes);
    expect(sourceTimecode(await probe(path), 0)).toBe('05:00:00:10');
  });

  it('is exact to the sample in a broadcast WAV', async () => {
    const path = join(folder, 'boom.wav');
    const bext = [
      '-write_bext',
      1,
      '-metadata',
      'time_reference=2190940753',
      '-metadata',
      'description=sSPEED=023.976-ND',
    ];
    ffmpeg('-f', 'lavfi', '-i', 'sine=r=48000:d=0.2', ...bext, path);
    const media = await probe(path);
    expect(media.timecode).toMatchObject({
      rate: ntsc(24),
      samples: { count: 2_190_940_753, perSecond: 48_000 },
    });
    expect(sourceTimecode(media, 0)).toBe('12:39:59:00');
  });

  function described(rate: string, others: Partial<ProbedStream>[], tags = {}) {
    const picture = { index: 0, r_frame_rate: rate, avg_frame_rate: rate };
    const streams = [picture, ...others.map((stream, index) => ({ index: index + 1, ...stream }))];
    const timecode = startTimecodeOf({ streams, format: { format_name: 'mov', tags } }, picture);
    return { timecode, label: sourceTimecode({ video: { rate: frameRateOf(picture) }, timecode }, 0) };
  }

  it('is Sony’s own only when there is no timecode track', () => {
    const sony = { codec_tag_string: 'rtmd', tags: { timecode: '07:00:00:04' } };
    expect(described('25/1', [sony])).toMatchObject({ label: '07:00:00:04', timecode: { sonyOnly: true } });
    expect(described('25/1', [sony, { ...sony, codec_tag_string: 'tmcd' }]).timecode).not.toHaveProperty(
      'sonyOnly',
    );
  });

  it('counts at its track’s rate, and by its own drop-frame flag', () => {
    const track = {
      codec_tag_string: 'tmcd',
      avg_frame_rate: '30000/1001',
      tags: { timecode: '01:00:00;10' },
    };
    const timecode = { rate: ntsc(30), frames: 107_902, dropFrame: true };
    expect(described('60000/1001', [{ codec_tag_string: 'djmd' }, track])).toEqual({
      timecode,
      label: '01:00:00;20',
    });
    expect(described('30/1', [track])).toEqual({ timecode, label: '01:00:00;10' });
  });

  it('is read from Panasonic’s XML, and is absent when a label makes no sense', () => {
    const xml = '<StartTimecode>03:04:05:06</StartTimecode>';
    expect(described('25/1', [], { 'com.panasonic.Semi-Pro.metadata.xml': xml }).label).toBe('03:04:05:06');
    expect(described('25/1', [], { timecode: 'soon' }).timecode).toBeUndefined();
  });
});
