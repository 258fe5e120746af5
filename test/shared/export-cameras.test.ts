import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { displaySize } from '../../main/base/media-info.ts';
import { targetOf } from '../../main/cuts/targets.ts';
import { layOut } from '../../main/cuts/timeline.ts';
import { probe } from '../../main/media/probe.ts';
import { sourceTimecode } from '../../main/time/timecode.ts';
import { rushesJson } from '../support/command-line.ts';
import { clipOf, cutOf } from '../support/cut-fixtures.ts';
import { exportText } from '../support/export-text.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { sharedPath } from '../support/shared.ts';
import { faultsInFcpxml, readExports, savedIn } from './export-readers.ts';

const folder = scratchFolders()();
const save = savedIn(folder);
const camera = (name: string) => sharedPath('data/cameras', name);

const labels = readFileSync(camera('labels.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { file: string; probe: { timecode?: string; time_reference?: string } });

const sources = await Promise.all(
  labels.map(async ({ file }) => ({
    path: camera(file),
    media: await probe(camera(file)),
    state: 'online' as const,
  })),
);

it('reads each camera’s and recorder’s start', () => {
  expect(
    sources.map(({ media }) => String(media.timecode?.samples?.count ?? sourceTimecode(media, 0))),
  ).toEqual(labels.map((label) => label.probe.time_reference ?? label.probe.timecode ?? '00:00:00:00'));
});

it('exports every file whole, for every editor that links', () => {
  const cut = cutOf(sources.map((source) => clipOf(source, 0, source.media.duration)));
  const fcpxml = save(exportText(cut, { editor: 'finalcut' }).text);
  expect(faultsInFcpxml([fcpxml])).toBe('');
  const timelines = readExports([
    { path: fcpxml, reader: 'fcpxml' },
    { path: save(exportText(cut, { editor: 'premiere' }).text), reader: 'fcp_xml' },
    { path: save(exportText(cut, { format: 'otio' }).text), reader: 'otio' },
  ]);
  const expected = sources.filter(({ media }) => media.video).map(({ path }) => ({ file: path, first: 0 }));
  for (const { picture } of timelines) expect(picture).toMatchObject([expected]);
  expect(exportText(cut, { editor: 'premiere' }).warnings).toMatch(/mdx_with-gps\.mov.*variable frame rate/);
});

const sketchOf = (path: string) =>
  ffmpeg('-i', path, '-vf', 'scale=8:8', '-frames', 1, '-pix_fmt', 'gray', '-f', 'rawvideo', '-');

function rendered(
  clips: { file: string; start: number; end: number }[],
  ...options: (string | number)[]
): string {
  const output = join(folder, 'cut.mp4');
  rushesJson(
    'export',
    save(JSON.stringify({ clips })),
    ...options,
    '-o',
    output,
    '--library',
    join(folder, 'library'),
  );
  return output;
}

it('renders the start of every file into one film', async () => {
  const clips = sources.map(({ path }) => ({ file: path, start: 0, end: 0.033 }));
  const film = rendered(clips, '--rate', 25, '--size', '160x90');
  const frames = ffmpeg('-i', film, '-vf', 'scale=2:2', '-pix_fmt', 'gray', '-f', 'rawvideo', '-').length / 4;
  const cut = cutOf(
    sources.map((source) => clipOf(source, 0, 0.033)),
    { rate: { num: 25, den: 1 } },
  );
  expect(frames).toBe(layOut(cut, targetOf({ format: 'mp4' }), 'source').length);
});

it('renders rotated footage as a player shows it', async () => {
  const file = camera('mdx_ftyp3gp5.mp4');
  const film = rendered([{ file, start: 0, end: 0.1 }]);
  expect((await probe(film)).video).toMatchObject({
    rotation: 0,
    ...displaySize((await probe(file)).video!),
  });
  const [original, copy] = [sketchOf(file), sketchOf(film)];
  expect(Math.max(...original.map((level, index) => Math.abs(level - copy[index]!)))).toBeLessThan(12);
});
