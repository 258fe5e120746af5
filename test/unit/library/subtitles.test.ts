import { join } from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { unwatchedJob } from '../../../main/base/job.ts';
import { correctedLines, reworded, withoutCorrected } from '../../../main/indexing/corrections.ts';
import { lineOfCue, spreadWords } from '../../../main/indexing/cue-lines.ts';
import { coveredBy, spokenTrack } from '../../../main/indexing/spoken-track.ts';
import { probe } from '../../../main/media/probe.ts';
import { parseSubtitles } from '../../../main/media/subtitle-formats.ts';
import { readEmbeddedSubtitles, readSubtitleFile } from '../../../main/media/subtitles.ts';
import { film, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();
const textsOf = (text: string) => parseSubtitles(text)!.map((cue) => cue.text);

const FRENCH = [
  { start: 1.5, end: 3, text: 'Où est passée la clé de la fenêtre, déjà ?' },
  { start: 4, end: 6.25, text: 'Elle était à côté du théâtre, près de la rivière.' },
];
const CLEAN = subRip(...FRENCH.map(({ start, end, text }): [number, number, string] => [start, end, text]));

describe('subtitle files', () => {
  it.each<[string, string | Uint8Array]>([
    ['UTF-8', CLEAN],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['UTF-16', iconv.encode(CLEAN, 'utf16le', { addBOM: true })],
    ['Windows-1252', iconv.encode(CLEAN, 'windows-1252')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['CR LF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['no blank lines', CLEAN.replaceAll('\n\n', '\n')],
    ['doubled lines', CLEAN.replaceAll('\n', '\n\n')],
    ['no cue numbers', CLEAN.replace(/^\d\n/gm, '')],
    [
      'short fractions and full stops',
      CLEAN.replace(',500', '.5').replace(',250', ',25').replaceAll(',000', ''),
    ],
    [
      'markup',
      CLEAN.replace('clé', '<font color="#fff"><i>cl&eacute;</i></font>').replace('Elle', '{\\an8}Elle'),
    ],
  ])('reads the same cues with %s', (_, content) => {
    expect(readSubtitleFile(put(join(scratch(), 'a.srt'), content))).toEqual(FRENCH);
  });

  it('keeps what only looks like markup or a cue number', () => {
    const said = ['if a < b and b > c', '1984', 'The year was\n2001'];
    expect(
      textsOf(subRip(...said.map((text, n): [number, number, string] => [2 * n, 2 * n + 1, text]))),
    ).toEqual(['if a < b and b > c', '1984', 'The year was 2001']);
  });

  it('makes speakers of voice tags, and leaves out notes and cue names', () => {
    const text =
      'WEBVTT\n\nNOTE by hand\n\nintro\n00:01.000 --> 00:03.000 align:left\n<v.loud Ann Lee>Go on\n<v\u00a0Bo>I did\n\nNOTE more\n\nlast\n00:04.000 --> 00:05.000\nDone';
    expect(parseSubtitles(text)).toEqual([
      { start: 1, end: 2, text: 'Go on', speaker: 'Ann Lee' },
      { start: 2, end: 3, text: 'I did', speaker: 'Bo' },
      { start: 4, end: 5, text: 'Done' },
    ]);
  });

  it('says each line of rolling captions once, but a line that is repeated later twice', () => {
    const rolling = subRip(
      [0, 2, 'one two'],
      [2, 2.01, 'one two'],
      [2.01, 4, 'one two\nthree'],
      [4, 6, 'three\nfour'],
      [9, 10, 'four'],
    );
    expect(textsOf(rolling)).toEqual(['one two', 'three', 'four', 'four']);
  });

  it('says each word of a line that grows once, and keeps what someone really repeats', () => {
    expect(textsOf(subRip([0, 1, 'one'], [1, 2, 'one two'], [2, 3, 'one two three']))).toEqual([
      'one',
      'two',
      'three',
    ]);
    expect(textsOf(subRip([0, 1, 'Go!'], [1, 2, 'Go!'], [3, 4, 'Now'], [3, 4, 'Now']))).toEqual([
      'Go!',
      'Go!',
      'Now',
    ]);
  });

  it('reads SubStation by its Format line, without comments or drawings', () => {
    const text = String.raw`[Events]
Format: Start, End, Name, Text
Comment: 0:00:00.00,0:00:01.00,,not said
Dialogue: 0:00:00.00,0:00:01.00,,{\p1}m 0 0 l 9 9{\p0}
Dialogue: 0:00:02.50,0:00:04.00,Ann,{\i1}Well,{\i0} yes,\Nof course`;
    expect(parseSubtitles(text)).toEqual([
      { start: 2.5, end: 4, text: 'Well, yes, of course', speaker: 'Ann' },
    ]);
  });

  it.each([
    '<font size="28">FrameCnt: 1, DiffTime: 33ms\n2024-05-01 10:00:00.000\n[iso: 100] [shutter: 1/500.0] [latitude: 46.1]</font>',
    'HOME(8.5,47.3) 2017.08.05 14:11:51\nGPS(8.5,47.3,16) BAROMETER:1.9\nISO:100 Shutter:60 EV: Fnum:2.2',
    'F/2.8, SS 240.00, ISO 100, EV 0, DZOOM 1.000, GPS (8.5, 47.3, 18), D 1.2m, H 3.0m',
  ])("finds no speech in a drone's telemetry", (reading) => {
    expect(parseSubtitles(subRip([0, 1, reading], [1, 2, `${reading}.`]))).toEqual([]);
  });

  it('refuses a file that holds no subtitles', () => {
    expect(() => readSubtitleFile(put(join(scratch(), 'a.srt'), 'A shopping list'))).toThrow(/no SubRip/);
  });

  it.each([
    ['mp4', 'mov_text', 0],
    ['mkv', 'ass', 7],
    ['mkv', 'srt', 0],
  ])('reads subtitles within %s as %s, timed from the first frame', async (extension, codec, offset) => {
    const folder = scratch();
    const path = film(
      join(folder, `a.${extension}`),
      'red',
      7,
      '-i',
      put(join(folder, 'in.srt'), CLEAN),
      '-c:s',
      codec,
      '-output_ts_offset',
      offset,
    );
    const media = await probe(path);
    expect(await readEmbeddedSubtitles({ path, media }, media.subtitles![0]!, unwatchedJob.signal)).toEqual(
      FRENCH,
    );
  });
});

describe('subtitles and the sound', () => {
  const english = [
    { start: 1, end: 6, text: 'Where did the key of the window go? It was next to the theatre.' },
  ];

  it('leaves only real gaps to the recogniser', () => {
    const cues = [2, 5, 20].map((start) => ({ start, end: start + 2, text: 'a' }));
    expect(coveredBy(cues, 23)).toEqual([
      { start: 0, end: 7.3 },
      { start: 19.7, end: 23 },
    ]);
  });

  it('takes the track that is in the language spoken, and none if all are translations', async () => {
    const heard = { start: 0, end: 20, language: 'fr', text: 'Où est passé la clé de la fenêtre' };
    expect(await spokenTrack([english, FRENCH], heard)).toBe(FRENCH);
    expect(await spokenTrack([english], heard)).toBeUndefined();
    expect(await spokenTrack([english], { ...heard, language: 'en', text: 'Hard to make out' })).toBe(
      english,
    );
  });

  it('parts a script without spaces into characters', () => {
    expect(spreadWords('你好，OK', { start: 0, end: 6 }).map(({ text }) => text)).toEqual([
      ' 你',
      '好，',
      'OK',
    ]);
  });
});

describe('corrections', () => {
  const line = lineOfCue({ start: 0, end: 4, text: 'we met Shivon there' });

  it('keeps the times of the words that were right', () => {
    const { words } = reworded(line, 'we met Siobhán Ryan there');
    expect([words![0], words![1], words![4]]).toEqual([line.words![0], line.words![1], line.words![3]]);
    expect([words![2]!.start, words![3]!.end]).toEqual([line.words![2]!.start, line.words![2]!.end]);
  });

  it('gives any new text words in order, within the line', async () => {
    const sentence = fc.array(fc.constantFrom('we', 'met', 'there', 'a', '你好'), { maxLength: 7 });
    await fc.assert(
      fc.property(sentence, (typed) => {
        const words = reworded(line, typed.join(' ')).words!;
        expect(
          words
            .map(({ text }) => text)
            .join('')
            .trim(),
        ).toBe(typed.join(' '));
        const times = [0, ...words.flatMap(({ start, end }) => [start, end]), 4];
        expect(times).toEqual(times.toSorted((a, b) => a - b));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('applies to a transcript that parts its lines elsewhere, and lets the later correction win', () => {
    const corrections = [reworded(line, 'we met Sioban there'), reworded(line, 'we met Siobhán there')];
    const anew = lineOfCue({ start: 0, end: 6, text: 'we met Chevon there last June' });
    expect(withoutCorrected([anew], corrections).map(({ text }) => text)).toEqual(['last June']);
    expect(correctedLines(corrections).map(({ text }) => text)).toEqual(['we met Siobhán there']);
  });
});
