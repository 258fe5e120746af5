import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { changeSettings } from '../../../main/base/settings.ts';
import { ModelPool } from '../../../native-models/host/model-pool.ts';
import { modelNamed } from '../../../native-models/models.ts';
import { rushes } from '../../support/command-line.ts';
import { ffmpeg } from '../../support/ffmpeg.ts';
import { fixture, libraryIn, put, subRip } from '../../support/library.ts';
import { scratchFolders } from '../../support/scratch.ts';
import { lacks } from '../../support/small-models.ts';

const scratch = scratchFolders();
const BOATS = 'The fishing boats left the harbour early in the morning.';
const [HARBOUR, GARDEN] = ['[0:a]', '[1:a]'];

afterEach(() => {
  vi.restoreAllMocks();
  changeSettings({ modelsFolder: null });
});

function setUp() {
  const opened = libraryIn(scratch());
  const { footage, call } = opened;
  mkdirSync(footage);
  const opening = vi.spyOn(ModelPool.prototype, 'open');
  return {
    ...opened,
    /** A recording whose tracks are the outputs of `graph`, which has both voices as inputs. */
    record: (name: string, graph: string): string => {
      const voices = ['harbour', 'garden'].flatMap((voice) => ['-i', fixture(`${voice}.opus`)]);
      ffmpeg(...voices, '-filter_complex', graph, '-c:a', 'pcm_s16le', join(footage, name));
      return join(footage, name);
    },
    /** Indexes speech, and tells whether the recogniser was needed. */
    add: async (speechModel: 'tiny' | 'base' | null = 'tiny'): Promise<boolean> => {
      opening.mockClear();
      const { failures } = await call('add', {
        paths: [footage],
        only: ['speech'],
        speechModel: speechModel ?? undefined,
      });
      expect(failures).toEqual([]);
      return opening.mock.calls.some(([name]) => name.startsWith('speech'));
    },
    said: async (file: string) =>
      (await call('transcript', { file })).lines.map(({ text }) => text).join(' '),
  };
}

const BOTH_IN_TURN = `${HARBOUR}apad=whole_dur=8[a];[a]${GARDEN}concat=v=0:a=1`;

describe('tracks and channels', () => {
  it('finds speech wherever the microphone was', async () => {
    const { record, add, said } = setUp();
    const silence = 'anullsrc=cl=mono:d=3';
    const timecode = "aevalsrc='0.8*sgn(sin(2*PI*t*if(gt(sin(t*999),0),1000,2000)))':d=3:s=48000";
    const files = [
      record('cancelling.wav', `${HARBOUR}pan=stereo|c0=c0|c1=-1*c0`),
      record('fourth-track.mov', `${silence};${silence};${silence};${HARBOUR}anull`),
      record('low-frequency-channel.wav', `${HARBOUR}pan=5.1|LFE=c0`),
      record('beside-timecode.wav', `${timecode}[a];${HARBOUR}volume=0.03[b];[a][b]join`),
    ];
    const two = record('one-each.wav', `${HARBOUR}apad=whole_dur=8[a];${GARDEN}adelay=4000[b];[a][b]join`);
    await add();
    for (const file of files)
      expect([file, await said(file)]).toEqual([file, expect.stringMatching(/fishing boats left/)]);
    expect(await said(two)).toMatch(/fishing boats.*apple trees/);
  });

  it.skipIf(lacks('voice'))('leaves out a loud track that has no voice', async () => {
    const { record, add, said } = setUp();
    const file = record('a.mov', `anoisesrc=d=3:a=0.9:seed=1,tremolo=f=1:d=0.7;${HARBOUR}volume=0.05`);
    await add();
    expect(await said(file)).toMatch(/fishing boats left/);
  });

  it('transcribes the track that the user chooses', async () => {
    const { record, add, said, call } = setUp();
    const file = record('a.mov', `${HARBOUR}anull;${GARDEN}anull`);
    await add();
    await expect(call('chooseAudio', { file, track: 3 })).rejects.toThrow(/track 2 has 1/);
    await call('chooseAudio', { file, track: 2 });
    await add();
    expect(await said(file)).toMatch(/^My brother planted \w+ apple trees in the garden/);
  });
});

describe('subtitles', () => {
  it('transcribes only what they leave out, and reads an edit without listening again', async () => {
    const { record, add, said, footage } = setUp();
    const file = record('a.wav', BOTH_IN_TURN);
    put(join(footage, 'a.srt'), subRip([0, 3, BOATS]));
    await add();
    expect(await said(file)).toMatch(new RegExp(`^${BOATS} My brother`));
    put(join(footage, 'a.srt'), subRip([0, 3, BOATS.replace('morning', 'dawn')]));
    expect(await add()).toBe(false);
    expect(await said(file)).toMatch(/dawn\. My brother/);
  });

  it('transcribes what is said under a translation', async () => {
    const { record, add, said, footage } = setUp();
    const file = record('a.wav', `${HARBOUR}anull`);
    put(join(footage, 'a.srt'), subRip([0, 3, 'Les bateaux de pêche ont quitté le port tôt le matin.']));
    await add();
    expect(await said(file)).toMatch(/^The fishing boats[^.]*\.$/);
  });

  it('needs no recogniser for a silent recording', async () => {
    const { record, add, said, footage } = setUp();
    const file = record('a.wav', 'anullsrc=d=30:r=8000');
    put(join(footage, 'a.vtt'), `WEBVTT\n\n00:01.000 --> 00:03.000\n${BOATS}`);
    expect([await add(null), await said(file)]).toEqual([false, BOATS]);
  });

  it("takes the times of a cue's words from the sound when they are asked for", async () => {
    const { record, add, footage, call } = setUp();
    const file = record('a.wav', `${HARBOUR}adelay=3000,apad=whole_dur=7`);
    put(join(footage, 'a.srt'), subRip([0, 7, BOATS]));
    await add();
    changeSettings({ speechModel: 'tiny' });
    const estimate = (await call('transcript', { file })).words[1]!;
    const { words } = await call('exactWords', { file, start: estimate.start, end: estimate.end });
    changeSettings({ speechModel: null });
    expect(estimate.start).toBeLessThan(1);
    expect(words).toMatchObject([{ text: ' fishing', start: expect.closeTo(3.35, 0) }]);
  });

  it('serve while the recogniser cannot be had, and the rest is transcribed once it can', async () => {
    const { record, add, said, footage, folder } = setUp();
    const file = record('a.wav', BOTH_IN_TURN);
    const other = record('b.wav', `${GARDEN}anull`);
    put(join(footage, 'a.srt'), subRip([0, 3, BOATS]));
    const { id, files } = modelNamed('speech-tiny').source;
    const modelsFolder = scratch();
    put(join(modelsFolder, id, Object.keys(files)[0]!), 'damaged');
    changeSettings({ modelsFolder });

    const run = (path: string) =>
      rushes('add', path, '--only', 'speech', '--speech-model', 'tiny', '--library', folder);
    const { status, stderr } = run(footage);
    expect([status, stderr.match(/is not available/g)?.length, await said(file)]).toEqual([0, 1, BOATS]);
    expect(run(other).status).toBe(1);
    rmSync(modelsFolder, { recursive: true });
    await add();
    expect(await said(file)).toMatch(new RegExp(`^${BOATS} My brother`));
  });
});

it('searches a correction at once, and keeps it through a move and another recogniser', async () => {
  const { add, said, footage, call } = setUp();
  let file = join(footage, 'a.opus');
  cpSync(fixture('garden.opus'), file);
  await add();
  const found = async (query: string) => (await call('search', { query })).moments.length;
  expect([await found('"brother"'), await found('"Siobhán"')]).toEqual([1, 0]);

  const text = 'Siobhán planted seven apple trees in the garden.';
  await call('correctTranscript', { file, line: (await call('transcript', { file })).lines[0]!.id, text });
  expect([await found('"brother"'), await found('"Siobhán"')]).toEqual([0, 1]);

  renameSync(file, (file = join(footage, 'b.opus')));
  expect([await add(null), await said(file)]).toEqual([false, text]);
  expect([await add('base'), await said(file)]).toEqual([true, text]);
  expect([await add('base'), await add(null)]).toEqual([false, false]);
});
