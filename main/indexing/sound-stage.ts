import { pMapIterable } from 'p-map';
import {
  SOUND_CLASSES,
  SOUND_STEP_SAMPLES,
  SOUND_WINDOW_SAMPLES,
} from '../../native-models/adapters/sound.ts';
import type { Runner } from '../../native-models/models.ts';
import type { Footage } from '../base/media-info.ts';
import { packSteps, SLICES_PER_STEP, type SoundStep, STEP_SECONDS } from '../library/sound-passages.ts';
import { readAudio, SAMPLE_RATE } from '../media/audio.ts';
import { mergeRanges } from '../time/ranges.ts';
import { chooseSoundMix } from './channel-mix.ts';
import type { Stage } from './stage.ts';

/** One row of evidence. Fifty steps are a whole number of seconds. */
const PASSAGE_STEPS = 50;
const PASSAGE_SAMPLES = PASSAGE_STEPS * SOUND_STEP_SAMPLES;
/** The model's window reaches this far to each side of its step. */
const MARGIN_SAMPLES = (SOUND_WINDOW_SAMPLES - SOUND_STEP_SAMPLES) / 2;
const SLICE_SAMPLES = SOUND_STEP_SAMPLES / SLICES_PER_STEP;
const SILENCE_DECIBELS = -66;
const USUAL_DECIBELS = -28;
const MOST_GAIN_DECIBELS = 24;
/** The model hears nothing below 125 Hz, so such rumble does not count as sound. */
const HIGH_PASS = 1 / (1 + (2 * Math.PI * 125) / SAMPLE_RATE);
const CLASSES_KEPT = 12;
const FAINTEST_CLASS = 0.02;

/** Passages of whole steps, each with its margins. Beyond the file there is silence. */
async function* passagesOf(footage: Footage, from: number, signal: AbortSignal) {
  const readFrom = Math.max(0, from - MARGIN_SAMPLES / SAMPLE_RATE);
  const size = PASSAGE_SAMPLES + 2 * MARGIN_SAMPLES;
  let [start, samples, filled] = [from, new Float32Array(size), from === 0 ? MARGIN_SAMPLES : 0];
  const take = (steps: number) => {
    const passage = { start, samples: samples.subarray(0, steps * SOUND_STEP_SAMPLES + 2 * MARGIN_SAMPLES) };
    const shared = samples.subarray(PASSAGE_SAMPLES);
    samples = new Float32Array(size);
    samples.set(shared);
    filled -= PASSAGE_SAMPLES;
    start += PASSAGE_SAMPLES / SAMPLE_RATE;
    return passage;
  };
  for await (let block of readAudio(footage, { from: readFrom, blockSeconds: 8, signal })) {
    while (block.length > 0) {
      const taken = block.subarray(0, size - filled);
      samples.set(taken, filled);
      filled += taken.length;
      block = block.subarray(taken.length);
      if (filled === size) yield take(PASSAGE_STEPS);
    }
  }
  while (filled > MARGIN_SAMPLES)
    yield take(Math.min(PASSAGE_STEPS, Math.ceil((filled - MARGIN_SAMPLES) / SOUND_STEP_SAMPLES)));
}

/** Decibels above silence in each slice between the margins. */
function levelsOf(samples: Float32Array): number[] {
  const powers = new Float64Array((samples.length - 2 * MARGIN_SAMPLES) / SLICE_SAMPLES);
  for (let at = 1, once = 0, twice = 0; at < samples.length - MARGIN_SAMPLES; at++) {
    const next = HIGH_PASS * (once + samples[at]! - samples[at - 1]!);
    twice = HIGH_PASS * (twice + next - once);
    once = next;
    if (at >= MARGIN_SAMPLES) powers[((at - MARGIN_SAMPLES) / SLICE_SAMPLES) | 0]! += twice * twice;
  }
  return Array.from(powers, (power) =>
    Math.min(127, Math.max(0, Math.round(10 * Math.log10(power / SLICE_SAMPLES) - SILENCE_DECIBELS))),
  );
}

function likeliest(probabilities: Float32Array): SoundStep['classes'] {
  const classes: SoundStep['classes'] = [];
  probabilities.forEach((probability, n) => probability >= FAINTEST_CLASS && classes.push([n, probability]));
  return classes.sort((a, b) => b[1] - a[1]).slice(0, CLASSES_KEPT);
}

/** The model learnt from finished videos, and misses much at the level that cameras record. */
function turnedUp(samples: Float32Array, steps: SoundStep[]): Float32Array {
  const loudest = Math.max(...steps.flatMap(({ levels }) => levels));
  const decibels = Math.min(MOST_GAIN_DECIBELS, Math.max(0, USUAL_DECIBELS - SILENCE_DECIBELS - loudest));
  const gain = 10 ** (decibels / 20);
  const louder = new Float32Array(samples.length);
  for (let at = 0; at < samples.length; at++) louder[at] = gain * samples[at]!;
  return louder;
}

/** A passage's steps, or none if it is silent. Only runs of audible steps reach the model. */
async function listen(samples: Float32Array, hear: Runner<'sound'>): Promise<SoundStep[]> {
  const levels = levelsOf(samples);
  const steps = Array.from({ length: levels.length / SLICES_PER_STEP }, (_, n): SoundStep => {
    return { levels: levels.slice(n * SLICES_PER_STEP, (n + 1) * SLICES_PER_STEP), classes: [] };
  });
  const runs = mergeRanges(
    steps.flatMap((step, n) => (step.levels.some(Boolean) ? { start: n, end: n + 1 } : [])),
  );
  for (const { start, end } of runs) {
    const run = samples.subarray(start * SOUND_STEP_SAMPLES, end * SOUND_STEP_SAMPLES + 2 * MARGIN_SAMPLES);
    const heard = await hear(turnedUp(run, steps.slice(start, end)));
    for (const [n, step] of steps.slice(start, end).entries())
      step.classes = likeliest(heard.subarray(n * SOUND_CLASSES, (n + 1) * SOUND_CLASSES));
  }
  return runs.length > 0 ? steps : [];
}

export const soundStage: Stage = {
  channel: 'sound',
  task: 'Indexing sound',
  versionFor: ({ media }) => (media.audio.length > 0 ? 'yamnet/1' : undefined),

  async *analyse(footage, from, { models, job }) {
    const hear = await models.open('sound', job);
    const { duration } = footage.media;
    const mix = await chooseSoundMix(footage, job.signal);
    yield* pMapIterable(
      passagesOf({ ...footage, mix }, from, job.signal),
      async ({ start, samples }) => {
        const steps = start < duration ? await listen(samples, hear) : [];
        const end = Math.min(duration, start + steps.length * STEP_SECONDS);
        return {
          reached: Math.min(duration, start + PASSAGE_SAMPLES / SAMPLE_RATE),
          evidence: steps.length > 0 ? [{ start, end, vector: packSteps(steps) }] : [],
        };
      },
      { concurrency: models.appetiteFor('sound') },
    );
  },
};
