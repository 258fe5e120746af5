import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { RushesError } from '../../main/base/errors.ts';
import { unwatchedJob as job } from '../../main/base/job.ts';
import { alignWords } from '../../main/indexing/excerpt-hearing.ts';
import { transcribe } from '../../main/indexing/transcriber.ts';
import { probe } from '../../main/media/probe.ts';
import { ModelPool } from '../../native-models/host/model-pool.ts';
import { ffmpeg } from '../support/ffmpeg.ts';
import { scratchFolders } from '../support/scratch.ts';
import { lacks } from '../support/small-models.ts';
import { recordVoices, VOICES } from '../support/voices.ts';

const newFolder = scratchFolders();
const pool = new ModelPool();
afterAll(() => pool[Symbol.dispose]());
afterEach(() => vi.restoreAllMocks());

const contextOf = (models: ModelPool) => ({ models, job, speechModel: 'tiny' as const });

async function chunksOf(path: string, from = 0, models = pool) {
  return Array.fromAsync(
    transcribe({ path, media: await probe(path) }, { from, size: 'tiny' }, contextOf(models)),
  );
}

const KEY_WORDS = { harbour: /fishing boats/, bridge: /old bridge/, camera: /camera on the table/ };
const path = join(newFolder(), 'talk.flac');
const spoken = recordVoices(path, 400, [
  ['harbour', 3],
  ['bridge', 40],
  ['camera', 350],
]);

function expectSpoken(chunks: Awaited<ReturnType<typeof chunksOf>>) {
  const lines = chunks.flatMap((chunk) => chunk.lines);
  expect(lines).toHaveLength(spoken.length);
  for (const [n, { voice, start, end }] of spoken.entries()) {
    expect(lines[n]).toMatchObject({
      language: 'en',
      text: expect.stringMatching(KEY_WORDS[voice]) as string,
    });
    expect(Math.abs(lines[n]!.start - start)).toBeLessThan(0.25);
    expect(Math.abs(lines[n]!.end - end)).toBeLessThan(0.35);
  }
}

test('sentences get their own times, and a run that resumes gives the same', async () => {
  const chunks = await chunksOf(path);
  expectSpoken(chunks);
  expect(chunks).toHaveLength(2);
  expect(await chunksOf(path, chunks[0]!.reached)).toEqual([chunks[1]]);
});

test('speech is still transcribed when the voice detector cannot be had', async () => {
  using without = new ModelPool();
  without.missing.set('voice', new RushesError('model-unavailable', 'Not here.'));
  expectSpoken(await chunksOf(path, 0, without));
});

test.for([
  ['silence', 'anullsrc=d=20', false],
  ['a tone over noise', 'sine=440:d=20[a];anoisesrc=d=20:a=0.2:seed=1[b];[a][b]amix', lacks('voice')],
] as const)('%s never reaches the recogniser', async ([, source, isSkipped], { skip }) => {
  skip(isSkipped);
  const quiet = join(newFolder(), 'quiet.wav');
  ffmpeg('-f', 'lavfi', '-i', source, quiet);
  const opened = vi.spyOn(pool, 'open');
  expect((await chunksOf(quiet)).flatMap(({ lines }) => lines)).toEqual([]);
  expect(opened.mock.calls.map(([name]) => name)).not.toContain('speech-tiny');
});

test('a window that loops is heard again in halves', async () => {
  const open = pool.open.bind(pool);
  const recognise = await open('speech-tiny', job);
  const loop = Array.from({ length: 30 }, (_, n) => ({
    start: n / 10,
    end: (n + 1) / 10,
    peak: n / 10,
    text: ' la',
  }));
  const loopsOnLongWindows: typeof recognise = async (windows) =>
    (await recognise(windows)).map((result, n) =>
      windows[n]!.samples.length > 5 * 16_000 ? { ...result, words: loop } : result,
    );
  vi.spyOn(pool, 'open').mockImplementation(async (name) =>
    name === 'speech-tiny' ? loopsOnLongWindows : open(name, job),
  );
  expectSpoken(await chunksOf(path));
});

test('words with estimated times get true ones from the sound', async () => {
  const texts = VOICES.bridge.split(' ');
  const estimates = texts.map((text, n) => ({
    text: ` ${text}`,
    start: 38 + (8 * n) / texts.length,
    end: 38 + (8 * (n + 1)) / texts.length,
  }));
  const words = await alignWords({ path, media: await probe(path) }, estimates, contextOf(pool));
  expect(words.map(({ text }) => text)).toEqual(estimates.map(({ text }) => text));
  expect(Math.abs(words[0]!.start - spoken[1]!.start)).toBeLessThan(0.25);
  expect(Math.abs(words.at(-1)!.end - spoken[1]!.end)).toBeLessThan(0.35);
});
