import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Clip, type Cut, fileNameOf } from '../../main/cuts/cut.ts';
import type { ExportOptions } from '../../main/cuts/targets.ts';
import { ratio, toNumber } from '../../main/time/rational.ts';
import { framesInHours } from '../../main/time/timecode.ts';
import { anyCut, clipOf, cutOf, type KnownCut, sourceAt } from '../support/cut-fixtures.ts';
import { exportText } from '../support/export-text.ts';
import { scratchFolders } from '../support/scratch.ts';
import { faultsInFcpxml, readExports, savedIn } from './export-readers.ts';

const save = savedIn(scratchFolders()());
const cuts = await fc.sample(anyCut, { seed: 20_270_103, numRuns: 60 });

const exported = (cut: Cut, options: Partial<ExportOptions>) => save(exportText(cut, options).text);
const rateOf = (clip: Clip) => toNumber(clip.source.media.video!.rate);
const channelsOf = (clip: Clip) => clip.source.media.audio.reduce((sum, stream) => sum + stream.channels, 0);

const linkedClips = ({ cut, frames }: KnownCut) =>
  cut.clips.map(({ source, note }, index) => ({
    file: source.path,
    origin: source.media.timecode?.frames ?? 0,
    markers: note ? [note] : [],
    ...frames[index]!,
  }));

describe('random cut lists come back with the same files and frames', () => {
  it.each([
    { editor: 'premiere', format: 'xmeml', reader: 'fcp_xml' },
    { editor: 'resolve', format: 'xmeml', reader: 'fcp_xml' },
    { editor: 'premiere', format: 'otio', reader: 'otio' },
    { editor: 'resolve', format: 'otio', reader: 'otio' },
    { editor: 'finalcut', format: 'fcpxml', reader: 'fcpxml' },
    { editor: 'resolve', format: 'fcpxml', reader: 'fcpxml' },
  ] as const)('$format for $editor', ({ reader, ...options }) => {
    const read = readExports(cuts.map(({ cut }) => ({ path: exported(cut, options), reader })));
    for (const [index, known] of cuts.entries()) {
      const { picture, sound } = read[index]!;
      expect(picture).toMatchObject([linkedClips(known)]);
      if (reader === 'fcpxml') continue;
      // Each channel or stream lies under its picture, cut at the same frames.
      for (const [place, { file, first, last, position }] of picture[0]!.entries()) {
        const clip = known.cut.clips[place]!;
        const byChannel = options.format === 'xmeml' && options.editor === 'premiere';
        // The reader shows the two tracks of a stereo pair as one.
        const count = clip.source.media.audio.reduce(
          (sum, { channels }) => sum + (byChannel && channels !== 2 ? channels : 1),
          0,
        );
        const under = sound.flat().filter((each) => Math.abs(each.position! - position!) < 0.001);
        expect(under).toMatchObject(Array.from({ length: count }, () => ({ file, first, last })));
      }
    }
  });

  it.each([
    { editor: 'avid', reader: 'pycmx' },
    { editor: 'avid', reader: 'cmx_3600' },
    { editor: 'other', reader: 'pycmx' },
    { editor: 'other', reader: 'cmx_3600' },
  ] as const)('an EDL for $editor, read by $reader', ({ editor, reader }) => {
    const lists = cuts.flatMap(({ cut, frames }) => {
      const { texts } = exportText(cut, { editor });
      const byRate = Map.groupBy(cut.clips.entries(), ([, clip]) => rateOf(clip));
      expect(texts).toHaveLength(byRate.size);
      return [...byRate].map(([rate, clips], part) => ({
        request: { path: save(texts[part]!), reader, rate },
        expected: clips.map(([index, clip]) => {
          const { timecode } = clip.source.media;
          const { first, last } = frames[index]!;
          const label = timecode ? (timecode.frames + first) % framesInHours(24, timecode) : first;
          return {
            file: fileNameOf(clip.source.path),
            first: label,
            last: label + last - first,
            ...(reader === 'pycmx' && { channels: Math.min(4, channelsOf(clip)) }),
          };
        }),
      }));
    });
    const read = readExports(lists.map((list) => list.request));
    for (const [index, { expected }] of lists.entries())
      expect(read[index]!.picture).toMatchObject([expected]);
  });
});

const oddities = cutOf([
  clipOf(
    sourceAt('/m/photo.jpg', { sound: [], video: { still: true, width: 4032, height: 3024 } }),
    0,
    5,
    'A still',
  ),
  clipOf(
    sourceAt('/m/boom.wav', { video: null, sound: [4], timecode: '12:00:00:00' }),
    1,
    2.5,
    'Sound\u0001alone',
  ),
  clipOf(sourceAt('/m/phone.mov', { rate: ratio(120), video: { rotation: 90 } }), 1, 2),
  clipOf(sourceAt('/m/hdv.mov', { video: { width: 1440, pixelAspect: ratio(4, 3) } }), 0, 60),
  clipOf(sourceAt('/m/lapse.avi', { rate: ratio(25, 2), sound: [] }), 3, 4),
]);

it('writes FCPXML that Apple’s DTDs accept', () => {
  const paths = [oddities, ...cuts.map(({ cut }) => cut)].flatMap((cut) =>
    (['fcpxml', 'markers'] as const).map((format) => exported(cut, { editor: 'finalcut', format })),
  );
  expect(faultsInFcpxml(paths)).toBe('');
  expect(faultsInFcpxml([save('<fcpxml version="1.10"><clips/></fcpxml>')])).not.toBe('');
});

it('carries stills, sound alone and odd rates in every linked format', () => {
  const [xmeml, otio, fcpxml] = readExports([
    { path: exported(oddities, { editor: 'premiere' }), reader: 'fcp_xml' },
    { path: exported(oddities, { format: 'otio' }), reader: 'otio' },
    { path: exported(oddities, { editor: 'finalcut' }), reader: 'fcpxml' },
  ]);
  for (const { picture, sound } of [xmeml!, otio!]) {
    expect(picture[0]!.map(({ file, position }) => [file, position])).toEqual([
      ['/m/photo.jpg', 0],
      ['/m/phone.mov', 6.5],
      ['/m/hdv.mov', 7.5],
      ['/m/lapse.avi', 67.5],
    ]);
    expect(sound.flat()).toContainEqual(expect.objectContaining({ file: '/m/boom.wav', position: 5 }));
  }
  expect(fcpxml!.picture[0]).toMatchObject([
    { first: 120 },
    { first: 0, last: 1499 },
    { first: 37, last: 49 },
  ]);
});

it('divides more than 999 events among lists that hold them all', () => {
  const source = sourceAt('/m/a.mov', { frames: 5000 });
  const cut = cutOf(Array.from({ length: 2001 }, (_, index) => clipOf(source, index / 25, index / 25 + 1)));
  for (const editor of ['avid', 'other'] as const) {
    const { texts } = exportText(cut, { editor });
    const read = readExports(texts.map((text) => ({ path: save(text), reader: 'pycmx', rate: 25 })));
    expect(read.map(({ picture }) => picture[0]!.length)).toEqual([999, 999, 3]);
    expect(read.flatMap(({ picture }) => picture[0]!.map((clip) => clip.first))).toEqual([
      ...cut.clips.keys(),
    ]);
  }
});

it('writes markers and subtitles that readers take', () => {
  const source = sourceAt('/m/1 a.mov');
  const cut = cutOf([clipOf(source, 10, 12, '2 dogs'), clipOf(source, 1, 3)]);
  const speech = [{ start: 1.5, end: 2.5, text: 'R&D 1 < 2 --> yes', speaker: 'Ann' }];
  const [markers, srt, vtt] = readExports<unknown>([
    { path: exported(cut, { editor: 'resolve', format: 'markers' }), reader: 'pycmx', rate: 25 },
    { path: save(exportText(cut, { format: 'srt' }, speech).text), reader: 'srt' },
    { path: save(exportText(cut, { format: 'vtt' }, speech).text), reader: 'webvtt' },
  ]);
  expect(markers).toMatchObject({ picture: [[{ first: 90_000 }, { first: 90_050 }]] });
  expect(srt).toEqual([[2.5, 'R&D 1 < 2 → yes']]);
  expect(vtt).toEqual([['00:00:02.500', 'Ann', 'R&amp;D 1 &lt; 2 --&gt; yes']]);
});
