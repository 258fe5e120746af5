import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { probe } from '../../main/media/probe.ts';
import { frameAt } from '../../main/time/frames.ts';
import { ntsc } from '../../main/time/rates.ts';
import { ratio, toNumber } from '../../main/time/rational.ts';
import { burnInFrames, readBurntIn } from '../support/burnt-in-frames.ts';
import { rushesJson } from '../support/command-line.ts';
import { scratchFolders } from '../support/scratch.ts';
import { type ReadClip, type Reader, readExports } from './export-readers.ts';

const folder = scratchFolders()();

// `origin` is worked out by hand from the label.
const FOOTAGE = [
  { name: 'film & co.mov', rate: ntsc(24), timecode: '10:00:00:00', origin: 864_000 },
  { name: 'pal #2.mxf', rate: ratio(25), timecode: '23:59:58:00', origin: 2_159_950, codec: 'mpeg2video' },
  { name: 'drop é.mp4', rate: ntsc(30), timecode: '00:04:43;15', origin: 8497 },
  { name: 'fifty 🎬.mov', rate: ratio(50), timecode: '01:00:00:40', origin: 180_040 },
  { name: 'fast.mp4', rate: ntsc(60), timecode: '01:00:00;00', origin: 215_784 },
].map((file, index) => ({
  ...file,
  path: join(folder, file.name),
  firstNumber: 1000 * (index + 1),
  numbers: [0],
}));

const RANGES = [
  [0, 0.51],
  [1.234, 2.345],
  [3.003, 3.71],
] as const;

const clips = RANGES.flatMap(([start, end]) => FOOTAGE.map((file) => ({ file, start, end })));
const cutsPath = join(folder, 'cuts.json');

/** What the player shows at a clip's in point, and in the last instant before its out point. */
const seen = clips.map(({ file, start, end }) => [
  file.firstNumber + frameAt(start, file.rate),
  file.firstNumber + frameAt(end - 0.002, file.rate),
]);

beforeAll(() => {
  for (const file of FOOTAGE) {
    const options = ['-c:v', file.codec ?? 'libx264', '-timecode', file.timecode];
    burnInFrames(file.path, { ...file, frames: Math.round(4 * toNumber(file.rate)), options });
    file.numbers = readBurntIn(file.path);
  }
  const given = clips.map((clip) => ({ ...clip, file: clip.file.path }));
  writeFileSync(cutsPath, JSON.stringify({ name: 'Picture check', clips: given }));
});

function exported(name: string, ...options: string[]): string[] {
  const library = ['--library', join(folder, 'library')];
  return rushesJson<{ files: string[] }>('export', cutsPath, ...options, '-o', join(folder, name), ...library)
    .files;
}

/** The numbers on the frames that an editor would cut to. */
function numbersAt({ file, first, last }: ReadClip, countsFromMidnight = false): number[] {
  const { numbers, origin } = FOOTAGE.find((each) => each.name === basename(file))!;
  const framesInPalDay = 2_160_000;
  const skipped = countsFromMidnight ? origin - (first < origin ? framesInPalDay : 0) : 0;
  return [numbers[first - skipped]!, numbers[last - skipped]!];
}

it('reads each file’s rate and start timecode', async () => {
  for (const { path, rate, origin } of FOOTAGE) {
    expect(await probe(path)).toMatchObject({ video: { rate }, timecode: { frames: origin } });
  }
});

it.each<[string, Reader, string[]]>([
  ['premiere.xml', 'fcp_xml', ['--for', 'premiere']],
  ['resolve.xml', 'fcp_xml', ['--for', 'resolve', '--format', 'xmeml']],
  ['resolve.fcpxml', 'fcpxml', ['--for', 'resolve']],
  ['finalcut.fcpxml', 'fcpxml', ['--for', 'finalcut']],
  ['resolve.otio', 'otio', ['--for', 'resolve', '--format', 'otio']],
])('%s cuts on the frames that the player showed', (name, reader, options) => {
  const [{ picture }] = readExports([{ path: exported(name, ...options)[0]!, reader }]) as [
    { picture: ReadClip[][] },
  ];
  expect(picture[0]!.map((clip) => numbersAt(clip))).toEqual(seen);
  expect(picture[0]!.map((clip) => clip.origin)).toEqual(clips.map(({ file }) => file.origin));
});

it.each(['pycmx', 'cmx_3600'] as const)('so do the EDLs, read by %s', (reader) => {
  const paths = exported('avid.edl', '--for', 'avid');
  const lists = readExports(
    paths.map((path, index) => ({ path, reader, rate: toNumber(FOOTAGE[index]!.rate) })),
  );
  expect(lists.map(({ picture }) => picture[0]!.map((clip) => numbersAt(clip, true)))).toEqual(
    FOOTAGE.map((file) => seen.filter((_, index) => clips[index]!.file === file)),
  );
});

it('and the rendered MP4 shows those frames and all between', () => {
  const shown = readBurntIn(exported('cut.mp4')[0]!).filter(
    (number, index, all) => number !== all[index - 1],
  );
  expect(shown).toEqual(
    seen.flatMap(([first, last]) => Array.from({ length: last! - first! + 1 }, (_, n) => first! + n)),
  );
});
