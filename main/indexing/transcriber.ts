import { pMapIterable } from 'p-map';
import type { Recognised } from '../../native-models/adapters/speech/recogniser.ts';
import type { Evidence, Word } from '../base/evidence.ts';
import type { Footage } from '../base/media-info.ts';
import { release } from '../base/memory.ts';
import type { SpeechSize } from '../base/settings.ts';
import { readAudio, SAMPLE_RATE } from '../media/audio.ts';
import { groupNearby, lengthOf, type Range, subtractRanges, totalLength } from '../time/ranges.ts';
import { isLoop } from './bad-transcript.ts';
import { toLines } from './speech-lines.ts';
import {
  halve,
  movedBy,
  packWindows,
  quietestTime,
  samplesOf,
  toMilliseconds,
  unpackWords,
} from './speech-windows.ts';
import type { StageContext } from './stage.ts';
import { findVoice, levelsOf, STEP_SECONDS } from './voiced-ranges.ts';

/** A stretch of sound that is transcribed, and committed, by itself. */
interface Chunk extends Range {
  samples: Float32Array;
  levels: Float32Array;
}

/** What was heard in one window, with its words in the chunk's time. */
type Heard = Omit<Recognised, 'words'> & { words: Word[] };

const CHUNK_SECONDS = 320;
/** A chunk ends at the quietest moment of its last seconds, so that no word is cut. */
const CHUNK_END_SECONDS = 20;
const BLOCK_SECONDS = 16;
/** A decoder step reads all the weights once for its whole batch. */
const WINDOWS_A_BATCH = 7;
/** Voice of this length with no word in it was skipped by the recogniser, and is heard again by itself. */
const SKIPPED_SECONDS = 1.2;
const BREATH_SECONDS = 0.3;
const MOST_HEARINGS = 3;

/** The buffer of a chunk that is done with may be put among the `spare`, to be filled again. */
async function* chunksOf(
  footage: Footage,
  from: number,
  spare: ArrayBufferLike[],
  signal: AbortSignal,
): AsyncGenerator<Chunk> {
  const full = CHUNK_SECONDS * SAMPLE_RATE;
  const bytes = (full + BLOCK_SECONDS * SAMPLE_RATE) * Float32Array.BYTES_PER_ELEMENT;
  const room = () => new Float32Array(spare.pop() ?? new ArrayBuffer(bytes));
  let [held, start, filled] = [room(), from, 0];
  for await (const block of readAudio(footage, { from, blockSeconds: BLOCK_SECONDS, signal })) {
    held.set(block, filled);
    filled += block.length;
    release(block);
    if (filled <= full) continue;
    const levels = levelsOf(held.subarray(0, full));
    const seconds = quietestTime(levels, { start: CHUNK_SECONDS - CHUNK_END_SECONDS, end: CHUNK_SECONDS });
    const length = Math.round(seconds * SAMPLE_RATE);
    const rest = held.slice(length, filled);
    yield {
      start,
      end: (start = toMilliseconds(start + seconds)),
      samples: held.subarray(0, length),
      levels: levels.subarray(0, Math.ceil(seconds / STEP_SECONDS - 1e-6)),
    };
    [held, filled] = [room(), rest.length];
    held.set(rest);
  }
  const samples = held.subarray(0, filled);
  yield { start, end: footage.media.duration, samples, levels: levelsOf(samples) };
}

/** Whisper writes something for any sound. It is speech if the model both hears speech and is sure of the words. */
function isInvented({ noSpeech, confidence, words }: Heard): boolean {
  // A sneeze or a cough passes for a voice, and is given a word or two.
  if (words.length <= 2 && noSpeech > 0.2 && confidence < -0.4) return true;
  return confidence < -1.5 || (noSpeech > 0.3 && confidence < -0.6) || noSpeech > 0.85;
}

const isBroken = ({ ranOn, words }: Heard) => ranOn || isLoop(words.map(({ text }) => text).join(''));

async function recogniseAll(
  windows: Range[][],
  chunk: Chunk,
  size: SpeechSize,
  { models, job }: StageContext,
) {
  if (windows.length === 0) return [];
  const recognise = await models.open(`speech-${size}`, job);
  // An even number of like batches, so that two lanes finish together. It does not depend on the computer.
  const count = Math.min(windows.length, 2 * Math.ceil(windows.length / (2 * WINDOWS_A_BATCH)));
  const batches = Array.from({ length: count }, (_, n) =>
    windows.slice(Math.floor((n * windows.length) / count), Math.floor(((n + 1) * windows.length) / count)),
  );
  const results = await Promise.all(
    batches.map(async (batch) => {
      const sounds = batch.map((window) => samplesOf(window, chunk.samples));
      const heard = await recognise(sounds.map((samples) => ({ samples })));
      release(...sounds);
      return heard;
    }),
  );
  return results
    .flat()
    .map((result, n) => ({ ...result, window: windows[n]!, words: unpackWords(windows[n]!, result.words) }));
}

/**
 * A window that loops is tried again in halves, and so is a doubtful one in which noise may have drowned a voice.
 * Voice that got no words is tried again without the rest.
 */
async function passagesIn(
  voiced: Range[],
  chunk: Chunk,
  size: SpeechSize,
  context: StageContext,
): Promise<Heard[]> {
  const kept: Heard[] = [];
  let windows = packWindows(voiced, chunk.levels);
  for (let hearing = 0; hearing < MOST_HEARINGS; hearing++) {
    const results = await recogniseAll(windows, chunk, size, context);
    const { good = [], bad = [] } = Object.groupBy(results, (result) =>
      isBroken(result) || isInvented(result) ? 'bad' : 'good',
    );
    kept.push(...good);
    const wordless = good.flatMap(({ window, words }) => subtractRanges(window, words));
    const skipped = groupNearby(wordless, BREATH_SECONDS)
      .filter(
        (ranges) =>
          ranges.some((range) => lengthOf(range) >= SKIPPED_SECONDS / 2) &&
          totalLength(ranges) >= SKIPPED_SECONDS,
      )
      .flat();
    const halved = hearing > 0 ? [] : bad.filter((result) => isBroken(result) || result.window.length > 1);
    windows = [
      ...halved.flatMap(({ window }) => halve(window, chunk.levels)),
      ...packWindows(skipped, chunk.levels),
    ];
  }
  return kept;
}

function linesOf(passages: Heard[], offset: number): Evidence[] {
  const words = passages
    .flatMap(({ language, words }) => words.map((word) => ({ ...word, language })))
    .sort((a, b) => a.start - b.start);
  const languageAt = new Map<Word, string>();
  const placed = words.map(({ language, ...inChunk }) => {
    const word = movedBy(offset, inChunk);
    languageAt.set(word, language);
    return word;
  });
  return toLines(placed)
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text!))
    .map((line) => ({ ...line, language: languageAt.get(line.words![0]!) }));
}

/** The sentences spoken from `from` on, but for those in `skip`, chunk by chunk. */
export function transcribe(
  footage: Footage,
  { from, size, skip = [] }: { from: number; size: SpeechSize; skip?: Range[] },
  context: StageContext,
): AsyncIterable<{ reached: number; lines: Evidence[] }> {
  const spare: ArrayBufferLike[] = [];
  return pMapIterable(
    chunksOf(footage, from, spare, context.job.signal),
    async (chunk) => {
      const covered = skip.map(({ start, end }) => ({ start: start - chunk.start, end: end - chunk.start }));
      const voiced = subtractRanges(await findVoice(chunk.samples, chunk.levels, context), covered);
      const passages = await passagesIn(voiced, chunk, size, context);
      spare.push(chunk.samples.buffer);
      return { reached: chunk.end, lines: linesOf(passages, chunk.start) };
    },
    { concurrency: 2 },
  );
}
