import {
  VOICE_LEAD_STEPS,
  VOICE_PIECE_STEPS,
  VOICE_STEP_SAMPLES,
} from '../../native-models/adapters/voice.ts';
import type { Runner } from '../../native-models/models.ts';
import { SAMPLE_RATE } from '../media/audio.ts';
import { lengthOf, mergeRanges, type Range } from '../time/ranges.ts';
import type { StageContext } from './stage.ts';

export const STEP_SECONDS = VOICE_STEP_SAMPLES / SAMPLE_RATE;

/** About -66 dB: under a quiet room on any microphone. */
const SILENT_LEVEL = 0.0005;
/** A voice starts where the chance passes the first, and goes on until it falls under the second. */
const [VOICE_STARTS, VOICE_ENDS] = [0.5, 0.35];
const BREATH_SECONDS = 0.2;
const SHORTEST_VOICE_SECONDS = 0.2;

/** The root mean square of each step. */
export function levelsOf(samples: Float32Array): Float32Array {
  return new Float32Array(Math.ceil(samples.length / VOICE_STEP_SAMPLES)).map((_, step) => {
    let sum = 0;
    const end = Math.min(samples.length, (step + 1) * VOICE_STEP_SAMPLES);
    for (let n = step * VOICE_STEP_SAMPLES; n < end; n++) sum += samples[n]! ** 2;
    return Math.sqrt(sum / VOICE_STEP_SAMPLES);
  });
}

const isSilence = (levels: Float32Array) => levels.every((level) => level < SILENT_LEVEL);

/** Without the voice detector, anything well above the quietest stretches may be a voice. */
function chancesFromLevels(levels: Float32Array): Float32Array {
  const floor = levels.toSorted()[Math.floor(levels.length * 0.05)]!;
  return levels.map((level) => Number(level > Math.min(2.5 * floor, 0.02)));
}

function rangesOfVoice(chances: Float32Array): Range[] {
  const ranges: Range[] = [];
  let speaking = false;
  for (const [step, chance] of chances.entries()) {
    if (!speaking && chance >= VOICE_STARTS) ranges.push({ start: step * STEP_SECONDS, end: 0 });
    speaking = chance >= (speaking ? VOICE_ENDS : VOICE_STARTS);
    if (speaking) ranges.at(-1)!.end = (step + 1) * STEP_SECONDS;
  }
  return mergeRanges(ranges, BREATH_SECONDS).filter((range) => lengthOf(range) >= SHORTEST_VOICE_SECONDS);
}

/** In pieces, which share the work between lanes and keep each request small. A silent one is passed over. */
async function chancesFromModel(detect: Runner<'voice'>, samples: Float32Array, levels: Float32Array) {
  const chances = new Float32Array(levels.length);
  const starts = Array.from(
    { length: Math.ceil(levels.length / VOICE_PIECE_STEPS) },
    (_, n) => n * VOICE_PIECE_STEPS,
  );
  await Promise.all(
    starts.map(async (start) => {
      const [from, end] = [Math.max(0, start - VOICE_LEAD_STEPS), start + VOICE_PIECE_STEPS];
      if (isSilence(levels.subarray(start, end))) return;
      const piece = samples.subarray(from * VOICE_STEP_SAMPLES, end * VOICE_STEP_SAMPLES);
      chances.set(await detect({ samples: piece, first: start - from }), start);
    }),
  );
  return chances;
}

/** Where in `samples` someone speaks, in seconds from their start. `levels` are the samples' own. */
export async function findVoice(
  samples: Float32Array,
  levels: Float32Array,
  { models, job }: StageContext,
): Promise<Range[]> {
  if (isSilence(levels)) return [];
  const detect = await models.openIfAvailable('voice', job);
  const chances = detect ? await chancesFromModel(detect, samples, levels) : chancesFromLevels(levels);
  return rangesOfVoice(chances.map((chance, step) => (levels[step]! < SILENT_LEVEL ? 0 : chance)));
}
