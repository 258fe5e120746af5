import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { unwatchedJob } from '../../main/base/job.ts';
import { soundStage } from '../../main/indexing/sound-stage.ts';
import { openLibrary } from '../../main/library/library.ts';
import { SAMPLE_RATE } from '../../main/media/audio.ts';
import { MATCH_SCORE } from '../../main/search/hit.ts';
import type { SearchResult } from '../../main/search/moment.ts';
import { soundSearch } from '../../main/search/sound-search.ts';
import { openSoundNames } from '../../main/search/sound/sound-names.ts';
import { LocalModels } from '../../native-models/models.ts';
import {
  addEvidence,
  evidenceIn,
  findingsOf,
  SYNTHETIC_SOUNDS,
  WatchedPool,
} from '../support/channel-fixtures.ts';
import { rushesJson } from '../support/command-line.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { lacks } from '../support/small-models.ts';

const scratch = scratchFolders();
const pool = new WatchedPool();
const models = new LocalModels();
afterAll(() => pool[Symbol.dispose]());

const near = (...ranges: [number, number][]) =>
  ranges.map((range) => range.map((seconds) => expect.closeTo(seconds, 0) as number));

describe.skipIf(lacks('sound'))('sound', () => {
  const path = join(scratch(), 'street.wav');
  beforeAll(() => {
    // The siren crosses the edge between two passages; a whole passage before the beeps is silent.
    const { siren, beep } = SYNTHETIC_SOUNDS;
    const sound = `between(t,20.3,28.1)*${siren}+between(t,80,87)*${beep}`;
    ffmpeg('-f', 'lavfi', '-i', `aevalsrc='${sound}':s=16000:d=97.3`, path);
  });

  test('silence never reaches the model, and is not stored', async () => {
    pool.inputs.length = 0;
    const findings = await findingsOf(soundStage, path, pool);
    expect(findings.map(({ reached }) => reached)).toEqual([24, 48, 72, 96, 97.3]);
    expect(evidenceIn(findings).map(({ start }) => start)).toEqual([0, 24, 72]);
    const heard = pool.inputs.reduce((sum, [, samples]) => sum + (samples as Float32Array).length, 0);
    expect(heard / SAMPLE_RATE).toBeLessThan(17);
  });

  test('a run that resumes finds what an unbroken one does', async () => {
    const [first, ...rest] = await findingsOf(soundStage, path, pool);
    expect(await findingsOf(soundStage, path, pool, first!.reached)).toEqual(rest);
  });

  test('a sound shorter than one step is heard', async () => {
    const blip = join(scratch(), 'blip.wav');
    ffmpeg('-f', 'lavfi', '-i', 'sine=1000:d=0.2', blip);
    expect(evidenceIn(await findingsOf(soundStage, blip, pool))).toMatchObject([{ start: 0, end: 0.2 }]);
  });

  test('the command line finds a sound from where it starts to where it stops, and nothing for an absent one', () => {
    const library = ['--library', scratch()];
    rushesJson('add', path, '--only', 'sound', ...library);
    const found = (query: string) =>
      rushesJson<SearchResult>('search', query, ...library).moments.map(({ start, end }) => [start, end]);
    expect(found('sirens')).toEqual(near([20.3, 28.1]));
    expect(found('the sound of beeping')).toEqual(near([80, 86.4]));
    expect(found('the sound of applause')).toEqual([]);
  });

  test('a quiet recording is heard, also beside a channel of tone', async () => {
    const camera = join(scratch(), 'camera.wav');
    const channels = `0.03*between(t,3,9)*${SYNTHETIC_SOUNDS.siren}|0.5*sin(2*PI*1000*t)`;
    ffmpeg('-f', 'lavfi', '-i', `aevalsrc='${channels}':s=16000:d=12`, camera);
    using library = openLibrary(scratch());
    addEvidence(library, 'sound', evidenceIn(await findingsOf(soundStage, camera, pool)));
    const query = { text: 'siren', exact: false, named: true, scope: undefined };
    const hits = await soundSearch(library, models).find(query, unwatchedJob);
    expect(hits.filter(({ score }) => score >= MATCH_SCORE).map(({ start, end }) => [start, end])).toEqual(
      near([3, 9]),
    );
  });

  test('a scene or a quotation that mentions a sound does not find it, and the scope is kept', async () => {
    using library = openLibrary(scratch());
    const evidence = evidenceIn(await findingsOf(soundStage, path, pool));
    const [first, second] = [
      addEvidence(library, 'sound', evidence),
      addEvidence(library, 'sound', evidence),
    ];
    const assetsFor = async (text: string, options = {}) => {
      const query = { text, exact: false, named: false, scope: undefined, ...options };
      const hits = await soundSearch(library, models).find(query, unwatchedJob);
      return hits
        .filter(({ score }) => score >= MATCH_SCORE)
        .map(({ assetId }) => assetId)
        .toSorted((a, b) => a - b);
    };
    expect(await assetsFor('a siren')).toEqual([first, second]);
    expect(await assetsFor('a siren', { scope: new Set([second]) })).toEqual([second]);
    expect(await assetsFor('a siren', { exact: true })).toEqual([]);
    expect(await assetsFor('a red siren on the roof of a parked van')).toEqual([]);
  });

  describe('in the user’s own words', () => {
    let meaningOf: Awaited<ReturnType<typeof openSoundNames>>;
    beforeAll(async () => void (meaningOf = await openSoundNames(models, unwatchedJob)));

    test.each([
      ['barking', 'Bark'],
      ['a dog barks', 'Bark'],
      ['people clapping', 'Clapping'],
      ['someone laughs', 'Laughter'],
      ['footsteps on gravel', 'Walk'],
      ['a phone rings', 'Ringtone'],
      ['upbeat jazz music', 'Jazz'],
      ['aplausos', 'Applause'],
      ['笑声', 'Laughter'],
    ])('"%s" asks for %s', async (text, name) => {
      const { classes, aboutSound } = await meaningOf(text);
      expect(classes.find((each) => each.name === name)?.relevance).toBeGreaterThan(0.8);
      expect(aboutSound).toBeGreaterThan(0.8);
    });

    test.each([
      ['dog', 'Dog'],
      ['heavy rain', 'Rain'],
      ['helicopters', 'Helicopter'],
    ])('"%s" names %s, but more likely wants the picture', async (text, name) => {
      const { classes, aboutSound } = await meaningOf(text);
      expect(classes[0]).toMatchObject({ name, relevance: 1 });
      expect(aboutSound).toBeGreaterThan(0.2);
      expect(aboutSound).toBeLessThan(MATCH_SCORE);
    });

    test.each([
      'a brown dog jumps over a fence in a park',
      'and then she laughed at the old captain’s story',
      'Ines Haddad',
      'pizza',
      '?!',
    ])('"%s" is no sound', async (text) => {
      expect((await meaningOf(text)).aboutSound).toBeLessThan(0.2);
    });
  });
});
