import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { textStage } from '../../main/indexing/text-stage.ts';
import type { SearchResult } from '../../main/search/moment.ts';
import { evidenceIn, findingsOf, WatchedPool } from '../support/channel-fixtures.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { type Lettering, letteringFilter } from '../support/lettering.ts';
import { scratchFolders } from '../support/scratch.ts';
import { makeScreenRecording, PAGE_SECONDS, sentenceOn } from '../support/screen-recording.ts';
import { lacks } from '../support/small-models.ts';

const scratch = scratchFolders();
const pool = new WatchedPool();
afterAll(() => pool[Symbol.dispose]());

const DARK = 'color=0x303030';
const MOVING = 'gradients=c0=0x203060:c1=0x906030:c2=0x206030:n=3:seed=1:speed=0.05';
const LONG_GOP = ['-preset', 'ultrafast', '-g', 100];

function film(
  name: string,
  source: string,
  seconds: number,
  lines: Lettering[],
  ...output: (string | number)[]
) {
  const path = join(scratch(), name);
  const filter = letteringFilter(`${path}.ass`, [960, 540], lines);
  ffmpeg('-f', 'lavfi', '-i', `${source}:s=960x540:r=4`, '-t', seconds, '-vf', filter, ...output, path);
  return path;
}

const read = async (path: string) => evidenceIn(await findingsOf(textStage, path, pool));

/** A row whose edges are both within half a second. */
const row = (text: string, start: number, end: number) => ({
  text,
  start: expect.closeTo(start, 0) as number,
  end: expect.closeTo(end, 0) as number,
});

describe.skipIf(lacks('text-detector', 'text-recogniser'))('on-screen text', () => {
  test('lines of any size that come and go within a shot are one row each, and are not read every second', async () => {
    const lines: Lettering[] = [
      { text: 'Zoë Müller', start: 1.25, end: 6.5, at: [60, 420], size: 36, font: 'Serif', outlined: true },
      { text: 'Marine biologist', start: 2.5, end: 6.5, at: [60, 464], size: 18 },
      { text: 'HARBOUR', start: 7.25, end: 10.5, at: [120, 160], size: 150 },
      {
        text: 'No parking here',
        start: 11.25,
        end: 15.5,
        at: [500, 90],
        to: [440, 120],
        size: 34,
        tilt: -10,
      },
      { text: 'Marine biologist', start: 16.25, end: 19, at: [60, 464], size: 18 },
    ];
    pool.inputs.length = 0;
    const rows = await read(film('titles.mp4', MOVING, 19, lines, ...LONG_GOP));
    const secondsShown = lines.reduce((sum, { start, end }) => sum + end - start, 0);
    expect(rows).toEqual(lines.map(({ text, start, end }) => row(text, start, end)));
    expect(pool.inputs.filter(([name]) => name === 'text-recogniser').length).toBeLessThan(
      secondsShown / 1.5,
    );
  });

  test('a picture with nothing like text never reaches the models', async () => {
    pool.inputs.length = 0;
    expect(await read(film('plain.mp4', MOVING, 5, [], ...LONG_GOP))).toEqual([]);
    expect(pool.inputs).toEqual([]);
  });

  test('a slate is found from the command line by its scene and take, with a letter wrong', () => {
    const cell = (text: string, x: number, y: number, size: number, start = 0, end = 6): Lettering => {
      return { text, start, end, at: [x, y], size };
    };
    const path = film(
      'slate.mp4',
      DARK,
      6,
      [
        cell('SCENE', 200, 150, 26),
        cell('12', 205, 185, 80),
        cell('TAKE', 500, 150, 26),
        cell('3', 510, 185, 80, 0, 3),
        cell('8', 510, 185, 80, 3, 6),
        cell('Ana Ribeiro', 200, 330, 30),
      ],
      ...LONG_GOP,
    );
    const library = ['--library', scratch()];
    rushesJson('add', path, '--only', 'text', ...library);
    const found = (query: string) =>
      rushesJson<SearchResult>('search', query, ...library).moments.map(({ start, end }) => [
        Math.round(start),
        Math.round(end),
      ]);
    expect(found('scene 12 take 3')).toEqual([[0, 3]]);
    expect(found('scene 12 take 8')).toEqual([[3, 6]]);
    expect(found('scene 3 take 12')).toEqual([]);
    expect(found('Ana Ribeyro')).toEqual([[0, 6]]);
  });

  test('the small text of a screen is read, and followed as it scrolls', async () => {
    const path = join(scratch(), 'screen.mp4');
    makeScreenRecording(path, 1);
    pool.inputs.length = 0;
    const rows = await read(path);
    const wanted = ['File', 'Help', 'stone', ...Array.from({ length: 30 }, (_, n) => sentenceOn(0, n))];
    expect(rows).toEqual(expect.arrayContaining(wanted.map((text) => row(text, 0, PAGE_SECONDS))));
    expect(pool.inputs.filter(([name]) => name === 'text-recogniser').length).toBeLessThan(1.3 * rows.length);
  });

  test('a still is read, and a picture too small for text is no failure', async () => {
    const sign: Lettering = { text: 'Platform 9', start: 0, end: 1, at: [2, 2], size: 40 };
    expect(await read(film('sign.png', DARK, 1, [sign], '-frames:v', 1))).toMatchObject([
      { text: 'Platform 9' },
    ]);
    for (const size of ['2x2', '48x18']) {
      const path = join(scratch(), 'tiny.mp4');
      ffmpeg(
        '-f',
        'lavfi',
        '-i',
        `nullsrc=s=${size}:r=2:d=2,geq='255*mod(X,2)*between(Y,4,12)':128:128`,
        path,
      );
      expect((await findingsOf(textStage, path, pool)).map(({ reached }) => reached)).toEqual([2]);
    }
  });

  test('a run that resumes finds what an unbroken one does', async () => {
    const path = join(scratch(), 'long.mp4');
    const filter = letteringFilter(
      `${path}.ass`,
      [320, 180],
      [{ text: 'Chapter two', start: 230, end: 250, at: [20, 60], size: 30 }],
    );
    ffmpeg('-f', 'lavfi', '-i', `${DARK}:s=320x180:r=2:d=310`, '-vf', filter, ...LONG_GOP, path);
    const [first, ...rest] = await findingsOf(textStage, path, pool);
    expect(evidenceIn([first!, ...rest])).toEqual([
      row('Chapter two', 230, first!.reached),
      row('Chapter two', first!.reached, 250),
    ]);
    expect(await findingsOf(textStage, path, pool, first!.reached)).toEqual(rest);
  });
});
