import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import type { MediaInfo } from '../../../main/base/media-info.ts';
import { LOST_TRACK } from '../../../main/base/shots.ts';
import { packSteps, type SoundStep, STEP_SECONDS } from '../../../main/library/sound-passages.ts';
import type { Entry } from '../../../main/story/screenplay/entries.ts';
import { WRITERS } from '../../../main/story/screenplay/formats.ts';
import { textEntries } from '../../../main/story/screenplay/screen-text.ts';
import { shotsOf } from '../../../main/story/screenplay/shots.ts';
import { soundEntries } from '../../../main/story/screenplay/sounds.ts';

describe('shots', () => {
  /** A frame each second, each as like the one before as its number says. */
  function framesOf(...likenesses: number[]) {
    let angle = 0;
    return likenesses.map((likeness, n) => {
      angle += Math.acos(likeness);
      return { start: n, end: n + 1, vector: Float32Array.of(Math.cos(angle), Math.sin(angle)) };
    });
  }
  const edgesOf = (...args: Parameters<typeof shotsOf>) =>
    shotsOf(...args).map(({ start, end }) => [start, end]);

  it('are parted where the picture jumps', () => {
    expect(edgesOf(framesOf(1, 0.95, 0.5, 0.85), [])).toEqual([
      [0, 2],
      [2, 4],
    ]);
  });

  it('go on through a pan that changes the picture', () => {
    expect(edgesOf(framesOf(1, 0.7, 0.7, 0.7), [{ start: 0, end: 4, text: 'pan left' }])).toEqual([[0, 4]]);
  });

  it('are parted between like pictures where the camera was lost, at its time', () => {
    const lost = [1.75, 3.1].map((time) => ({ start: time, end: time, text: LOST_TRACK }));
    expect(edgesOf(framesOf(1, 0.95, 0.85, 0.97), lost)).toEqual([
      [0, 1.75],
      [1.75, 4],
    ]);
  });
});

describe('sounds', () => {
  const NAMES: Record<number, string> = {
    0: 'Speech',
    69: 'Dog',
    70: 'Bark',
    132: 'Music',
    148: 'Piano',
    214: 'Rock music',
  };
  const classes = Array.from({ length: 521 }, (_, index) => ({
    index,
    name: NAMES[index] ?? '',
    isBroad: [0, 69, 132].includes(index),
  }));

  /** Stretches of so many seconds in which these classes are heard. */
  function heard(...stretches: [seconds: number, ...classes: number[]][]) {
    const steps = stretches.flatMap(([seconds, ...indexes]) =>
      Array<SoundStep>(Math.round(seconds / STEP_SECONDS)).fill({
        levels: Array<number>(4).fill(indexes.length > 0 ? 45 : 0),
        classes: indexes.map((index) => [index, 0.9]),
      }),
    );
    const passage = {
      id: 1,
      assetId: 1,
      start: 0,
      end: steps.length * STEP_SECONDS,
      vector: new Uint8Array(packSteps(steps)),
    };
    return soundEntries([passage], classes).map(({ kind, text, start, end }) => [
      kind,
      text,
      Math.round(start),
      Math.round(end),
    ]);
  }

  it('are logged once, by their narrowest name, and talk is left to the dialogue', () => {
    expect(heard([4.8, 0], [7.2], [2.4, 69, 70], [4.8])).toEqual([['sound', 'bark', 12, 14]]);
  });

  it('part music where its kind changes', () => {
    expect(heard([18, 132, 148], [18, 132, 214])).toEqual([
      ['music', 'piano', 0, 18],
      ['music', 'rock music', 18, 36],
    ]);
  });
});

it('gathers on-screen lines into cards, and does not repeat one that stays', () => {
  const lines = [
    { start: 1, end: 240, text: 'LIVE' },
    { start: 5, end: 9, text: 'Maria Lopez' },
    { start: 5.2, end: 9, text: 'Harbour master' },
    { start: 240, end: 300, text: 'LIVE' },
  ];
  expect(textEntries(lines).map(({ text }) => text)).toEqual(['LIVE', 'Maria Lopez / Harbour master']);
});

describe('formats', () => {
  const media: MediaInfo = { container: 'wav', duration: 10, origin: 0, audio: [] };
  const entries: Entry[] = [
    { kind: 'shot', start: 0, end: 5, text: 'a harbour', size: 'wide', move: 'pan left' },
    { kind: 'dialogue', start: 1, end: 2, line: 1, speaker: '=Ann^', text: '2*3 /* [[no]]\n\nINT. HOUSE' },
    { kind: 'sound', start: 3, end: 4, text: 'bark' },
  ];
  const script = { title: 'A_1', media, entries };

  it('writes a line of text for each entry', () => {
    expect(WRITERS.txt(script).split('\n')).toEqual([
      '00:00:00:00  [WIDE, PAN LEFT: a harbour]',
      '00:00:01:00  =Ann^: 2*3 /* [[no]] INT. HOUSE',
      '00:00:03:00  [SOUND: bark]',
      '',
    ]);
  });

  it('keeps words from being taken for Fountain’s marks', () => {
    expect(WRITERS.fountain(script).trimEnd().split('\n\n')).toEqual([
      'Title: A\\_1',
      '.WIDE, PAN LEFT',
      '!a harbour [[00:00:00:00]]',
      '@=Ann\n2\\*3 /\\* [ [no]] INT. HOUSE [[00:00:01:00]]',
      '!SOUND: bark [[00:00:03:00]]',
    ]);
  });

  it('keeps words from being taken for formulas', () => {
    expect(parse(WRITERS.csv(script), { columns: true, bom: true })).toMatchObject([
      { Kind: 'shot', Size: 'wide', Camera: 'pan left', Out: '00:00:05:00' },
      { Speaker: "'=Ann^", Text: entries[1]!.text },
      { Text: 'bark' },
    ]);
  });
});
