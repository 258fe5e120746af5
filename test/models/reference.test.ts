// Holds each model to the values that Python's transformers gives: see reference/make.py.
import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unwatchedJob } from '../../main/base/job.ts';
import { vectorOfFile } from '../../main/search/example-picture.ts';
import { captionTokenizer } from '../../native-models/adapters/picture.ts';
import { openNetwork } from '../../native-models/adapters/speech/network.ts';
import { VOICE_STEP_SAMPLES } from '../../native-models/adapters/voice.ts';
import { SILERO } from '../../native-models/catalogue/ready-made.ts';
import {
  openEncoder,
  openTokenizer,
  openUnigramEncoder,
  openWordPieces,
} from '../../native-models/adapters/tokenizer.ts';
import { RERANKER, SENTENCE_ENCODER, SIGLIP, WHISPER } from '../../native-models/catalogue/weights.ts';
import { Graph } from '../../native-models/graph/graph.ts';
import { logMelSpectrogram, WINDOW_SAMPLES } from '../../native-models/graph/whisper.ts';
import { provideFiles } from '../../native-models/model-files.ts';
import { LocalModels, MODELS } from '../../native-models/models.ts';
import { floatsOf, floatTensor, onCpu, openSession, runtime } from '../../native-models/runtime.ts';
import { cosine } from '../../native-models/vectors.ts';
import { scratchFolders } from '../support/scratch.ts';
import { lacks } from '../support/small-models.ts';
import { voiceSamples } from '../support/voices.ts';
import reference from './reference/values.json' with { type: 'json' };

const newFolder = scratchFolders();
const models = new LocalModels();
const agreement = (ours: Float32Array, theirs: number[]) => cosine(theirs, ours.subarray(0, theirs.length));
const furthest = (ours: number[], theirs: number[]) =>
  Math.max(...theirs.map((value, n) => Math.abs(value - ours[n]!)));

/** The same picture as `scene` in make.py. */
function scene(width: number, height: number): Uint8Array {
  return new Uint8Array(width * height * 3).map((_, n) => {
    const [u, v] = [(Math.floor(n / 3) % width) / width, Math.floor(n / 3 / width) / height];
    const ground = Math.floor(u * 8) % 2 === 0 ? [40, 130, 50] : [150, 120, 40];
    const behind = v > 0.7 ? ground : [60 + 100 * v, 120 + 100 * v, 230];
    return ((u - 0.3) ** 2 + (v - 0.3) ** 2 < 0.02 ? [250, 210, 40] : behind)[n % 3]!;
  });
}

describe('SigLIP', () => {
  test.each([
    ['int8', 1, 0.98],
    ['fp16', 8, 0.999],
  ] as const)(
    'sees a picture as transformers does, at %s in batches of %i',
    async (precision, batch, least) => {
      const model = await MODELS.picture.load(await provideFiles(SIGLIP, unwatchedJob), {
        ...onCpu(2),
        precision,
        batch,
      });
      const [, second] = await model.runTogether!([scene(224, 224).toReversed(), scene(224, 224)]);
      expect(agreement(second!, reference.picture)).toBeGreaterThan(least);
    },
  );

  test('is given a frame by ffmpeg much as transformers would prepare it', async () => {
    const path = join(newFolder(), 'scene.ppm');
    writeFileSync(path, Buffer.concat([Buffer.from('P6 640 360 255\n'), scene(640, 360)]));
    expect(
      agreement(await vectorOfFile(path, 0, models, unwatchedJob), reference.widePicture),
    ).toBeGreaterThan(0.97);
  });

  test('reads a query into the same tokens and vector', async () => {
    expect(reference.texts.map(await captionTokenizer(await provideFiles(SIGLIP, unwatchedJob)))).toEqual(
      reference.captionIds,
    );
    const embed = await models.open('caption', unwatchedJob);
    for (const [n, text] of reference.texts.entries())
      expect(agreement(await embed(text), reference.captions[n]!)).toBeGreaterThan(0.98);
  });
});

test('the sentence model gives the same tokens and vectors', async () => {
  const tokenize = await openUnigramEncoder(await provideFiles(SENTENCE_ENCODER, unwatchedJob));
  expect(reference.texts.map((text) => tokenize(text).ids)).toEqual(reference.sentenceIds);
  const vectors = await (await models.open('sentence', unwatchedJob))(reference.texts);
  for (const [n, vector] of vectors.entries())
    expect(agreement(vector, reference.sentences[n]!)).toBeGreaterThan(0.99);
});

test('a vocabulary that is pruned for each text gives the tokens of the whole', async () => {
  const files = await provideFiles(SIGLIP, unwatchedJob);
  const [pruned, whole] = [await openUnigramEncoder(files), openTokenizer(files)];
  const text = fc.oneof(fc.lorem(), fc.string(), fc.string({ unit: 'grapheme' }));
  await fc.assert(
    fc.property(text, (words) => {
      expect(pruned(words).tokens).toEqual(whole.encode(words).tokens);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the reranker gives the same tokens and logits', async () => {
  const { opening, separator, idsOf } = openWordPieces(await provideFiles(RERANKER, unwatchedJob));
  const rerank = await models.open('reranker', unwatchedJob);
  for (const [n, [query = '', passage = '']] of reference.pairs.entries()) {
    expect([opening, ...idsOf(query), separator, ...idsOf(passage), separator]).toEqual(reference.pairIds[n]);
    expect(Math.abs((await rerank({ query, passage })) - reference.pairLogits[n]!)).toBeLessThan(0.3);
  }
});

test('the reranker’s words give the tokens that its whole texts do', async () => {
  const files = await provideFiles(RERANKER, unwatchedJob);
  const [tokenize, { idsOf }] = [openEncoder(files), openWordPieces(files)];
  const piece = fc.oneof(
    fc.constantFrom(' ', '\n', '\u0301', 'don’t', '東京', '[SEP]'),
    fc.string({ unit: 'grapheme' }),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('');
      expect(idsOf(text)).toEqual(tokenize(text, { add_special_tokens: false }).ids);
    }),
    { seed: 11, numRuns: 300 },
  );
});

test('the reader gives each line the same odds of holding the answer', async () => {
  const { question, lines, lineOdds } = reference;
  const odds = await (await models.open('reader', unwatchedJob))({ question, lines });
  expect(furthest(odds, lineOdds)).toBeLessThan(1);
});

test('the entailment model gives each claim the same chances', async () => {
  const judge = await models.open('entailment', unwatchedJob);
  for (const [n, [premise = '', hypothesis = '']] of reference.claims.entries()) {
    const { entails, neutral, contradicts } = await judge({ premise, hypothesis });
    expect(furthest([entails, neutral, contradicts], reference.claimChances[n]!)).toBeLessThan(0.05);
  }
});

test.skipIf(lacks('voice'))('the voice detector gives the chances of its published graph', async () => {
  const samples = voiceSamples('harbour').subarray(0, 50 * VOICE_STEP_SAMPLES);
  const session = await openSession((await provideFiles(SILERO, unwatchedJob))['silero_vad.onnx'], onCpu(1));
  const sr = new (runtime().Tensor)('int64', BigInt64Array.of(16_000n), []);
  const [runIn, context] = [32, 64];
  const padded = Float32Array.from([...new Float32Array(runIn * VOICE_STEP_SAMPLES + context), ...samples]);
  const published: number[] = [];
  let state = floatTensor(new Float32Array(256), [2, 1, 128]);
  for (let start = 0; start + context < padded.length; start += VOICE_STEP_SAMPLES) {
    const window = padded.slice(start, start + context + VOICE_STEP_SAMPLES);
    const { output, stateN } = await session.run({
      input: floatTensor(window, [1, window.length]),
      state,
      sr,
    });
    published.push(floatsOf(output)[0]!);
    state = stateN!;
  }
  const chances = await (await models.open('voice', unwatchedJob))({ samples, first: 0 });
  expect(Math.max(...chances)).toBeGreaterThan(0.9);
  expect(furthest([...chances], published.slice(runIn))).toBeLessThan(0.001);
});

describe('Whisper', () => {
  const samples = voiceSamples('bridge');
  const wholeWindow = new Float32Array(WINDOW_SAMPLES);
  wholeWindow.set(samples);

  test('hears the same spectrogram', async () => {
    const graph = new Graph('fp32');
    graph.output('mel', graph.slice(logMelSpectrogram(graph), 2, 50, 51));
    const session = await openSession(graph.encode(), onCpu(1));
    const mel = floatsOf(
      (await session.run({ samples: floatTensor(wholeWindow, [1, 1, WINDOW_SAMPLES]) })).mel,
    );
    expect([...mel]).toEqual(reference.melOfFrame50.map((value) => expect.closeTo(value, 1.5) as number));
  });

  test.each([
    ['int8', 0.98],
    ['fp16', 0.999],
  ] as const)('encodes it alike at %s', async (precision, least) => {
    const files = await provideFiles(WHISPER.tiny, unwatchedJob);
    const shape = {
      width: 384,
      heads: 6,
      depth: 4,
      alignmentHeads: (await import(files['generation_config.json'], { with: { type: 'json' } })).default
        .alignment_heads,
    };
    const listen = await openNetwork(WHISPER.tiny, files, shape, { ...onCpu(2), precision });
    expect(
      agreement((await listen([wholeWindow])).heard().subarray(50 * 64), reference.heardValues),
    ).toBeGreaterThan(least);
  });

  test('writes the same words, whatever else is in the batch', async () => {
    const recognise = await models.open('speech-tiny', unwatchedJob);
    const results = await recognise([
      { samples: voiceSamples('camera').subarray(0, 16_000) },
      { samples: voiceSamples('harbour') },
      { samples },
    ]);
    expect(results[2]!.words.map(({ text }) => text).join('')).toBe(reference.transcript);
    expect(results[2]!.language).toBe('en');
  });
});
