import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type CommandName, dispatch, type InputOf } from '../../main/api/commands.ts';
import { Workspace } from '../../main/api/workspace.ts';
import { unwatchedJob } from '../../main/base/job.ts';
import type { SearchResult } from '../../main/search/moment.ts';
import { SYNTHETIC_SOUNDS } from '../support/channel-fixtures.ts';
import { rushes, rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { recordScript } from '../support/scripted-scene.ts';
import { lacks } from '../support/small-models.ts';
import { recordVoices } from '../support/voices.ts';
import { shapesFilm } from '../window/support/footage.ts';

const newFolder = scratchFolders();
const [footage, library, scratch] = [newFolder(), newFolder(), newFolder()];
const film = join(footage, 'A001.mov');
const workspace = new Workspace(library);
const call = <Name extends CommandName>(name: Name, input: InputOf<Name>) =>
  dispatch(name, input, workspace, unwatchedJob);
const rangesOf = ({ moments }: SearchResult) =>
  moments.map(({ start, end }) => [Math.round(start), Math.round(end)]).sort((a, b) => a[0]! - b[0]!);
const find = async (query: string) => rangesOf(await call('search', { query }));

// Shots of 4 s. Two sentences are spoken, and a siren sounds over the second red circle.
beforeAll(() => {
  const [picture, talk] = [join(scratch, 'picture.mov'), join(scratch, 'talk.wav')];
  shapesFilm(picture, ['red circle', 'colour bars', 'blue square', 'red circle', 'colour bars']);
  recordVoices(talk, 20, [
    ['harbour', 1],
    ['bridge', 7],
  ]);
  const sound = `aevalsrc='between(t,12,16)*${SYNTHETIC_SOUNDS.siren}':s=16000:d=20[siren];[1][siren]amix=normalize=0`;
  ffmpeg('-i', picture, '-i', talk, '-filter_complex', sound, '-c:v', 'copy', film);
  rushesJson('add', footage, '--speech-model', 'tiny', '--library', library);
  return () => workspace[Symbol.dispose]();
});

describe('one search box', () => {
  test('a description finds every time that it is seen, from cut to cut', async () => {
    expect(await find('a red circle on white')).toEqual([
      [0, 4],
      [12, 16],
    ]);
  });

  test.for(['a horse in a field', 'elephant', 'how is a mortgage repaid?'])(
    '"%s" is not there',
    async (query) => {
      expect(await find(query)).toEqual([]);
    },
  );

  test('a remembered line finds its sentence, and quotation marks find just the words', async () => {
    const [line] = (await call('search', { query: 'we crossed an old bridge before the storm' })).moments;
    const [phrase, ...others] = (await call('search', { query: '"old bridge"' })).moments;
    expect(line!.start).toBeCloseTo(7, 0);
    expect(line!.reasons).toMatchObject([
      { kind: 'speech', text: expect.stringContaining('old bridge') as string },
    ]);
    expect(others).toEqual([]);
    expect(phrase!.start).toBeGreaterThan(line!.start + 0.3);
    expect(phrase!.end).toBeLessThan(line!.end - 0.5);
    expect(await find('"bridge old"')).toEqual([]);
  });

  test.skipIf(lacks('sound'))(
    'parts in two channels match where both hold, and the rest is weaker',
    async () => {
      const result = await call('search', { query: 'a red circle on white while a siren wails' });
      expect(rangesOf(result)).toEqual([[12, 16]]);
      expect(result.weaker.map(({ start }) => start)).toContain(0);
    },
  );

  test('a word in a file’s name does not add the talk around that word as a match', async () => {
    const named = recordScript(newFolder(), 'Teacher interview', [
      ['Ann', 'Tell me about your days at school.'],
      ['Ann', 'Who was your favourite teacher?'],
      1,
      ['Ray', 'Well, it was my English teacher.'],
    ]);
    using own = new Workspace(newFolder());
    await dispatch('add', { paths: [named], only: ['speech'] }, own, unwatchedJob);
    const { moments } = await dispatch('search', { query: 'teacher' }, own, unwatchedJob);
    expect(moments.map(({ reasons }) => reasons[0]!.text)).toEqual([
      'Who was your favourite teacher?',
      'Well, it was my English teacher.',
    ]);
  });

  test('a frame or an image file finds what looks like it', async () => {
    const image = join(scratch, 'bars.png');
    ffmpeg('-f', 'lavfi', '-i', 'smptebars=s=640x360', '-frames:v', 1, image);
    for (const example of [{ image }, { assetId: 1, time: 5 }])
      expect(rangesOf(await call('search', { example }))).toEqual([
        [4, 8],
        [16, 20],
      ]);
  });

  test.for([
    'bridge AND NOT (storm',
    'NEAR(a b) OR terms:* ^"',
    "'; DROP TABLE evidence; --",
    'word '.repeat(399),
  ])('query %# is only words', async (query) => {
    expect(await call('search', { query })).toMatchObject({ moments: expect.any(Array) as unknown });
  });

  test.for([
    ['', /has no words/],
    ['?!… "" *', /has no words/],
    ['a'.repeat(2001), /limit is 2000 characters/],
  ] as const)('query %# is refused with the reason', async ([query, reason]) => {
    await expect(call('search', { query })).rejects.toThrow(reason);
  });
});

describe('the command line', () => {
  test('a table shows the source timecode and why', () => {
    const { status, stdout } = rushes('search', '"fishing boats"', '--library', library);
    expect(status).toBe(0);
    expect(stdout).toMatch(/A001\.mov +0:01 +10:00:01:\d\d .* speech: The fishing boats/);
  });

  test('a batch answers each request by its id, and goes on past one that fails', () => {
    const batch = join(scratch, 'batch.jsonl');
    const requests = [
      { id: 'lost', query: '"storm"', in: [join(scratch, 'other.mov')] },
      { id: 'found', query: '"storm"', in: [film] },
    ];
    writeFileSync(batch, requests.map((request) => JSON.stringify(request)).join('\r\n'));
    const { status, stdout } = rushes('search', '--batch', batch, '--library', library);
    expect(status).toBe(1);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line) as unknown),
    ).toMatchObject([
      { id: 'lost', error: { code: 'not-found' } },
      { id: 'found', moments: [{ file: film }] },
    ]);
  });

  test('adding the same folder again does no work', () => {
    expect(rushesJson('add', footage, '--library', library)).toMatchObject({ assets: 1, indexed: 0 });
  });
});
