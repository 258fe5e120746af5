import type { HeardWord } from '../../native-models/adapters/speech/recogniser.ts';
import type { Word } from '../base/evidence.ts';
import { clamp, sum } from '../base/numbers.ts';
import { SAMPLE_RATE } from '../media/audio.ts';
import { lengthOf, mergeRanges, overlapOf, type Range, totalLength } from '../time/ranges.ts';
import { STEP_SECONDS } from './voiced-ranges.ts';

// The recogniser costs the same for any window up to 30 s, so voiced ranges are packed into full windows,
// with the pauses between them cut short. A window is the list of its ranges.

const WINDOW_SECONDS = 30;
/** Kept on each side of a voice, for soft first and last sounds and so that a pause is still heard as one. */
const MARGIN_SECONDS = 0.25;
const QUIET_STEPS = 8;
/** The detector hears a voice start a little late. */
const ONSET_SECONDS = 0.06;

/** A word reaches at most this far from its peak: any more is speech that the recogniser skipped. */
const REACH_SECONDS = { least: 0.6, aLetter: 0.08, aDigit: 0.5 };

const ENDS_IN_PUNCTUATION = /\p{P}$/u;

const reachOf = (text: string) =>
  REACH_SECONDS.least +
  REACH_SECONDS.aLetter * text.length +
  REACH_SECONDS.aDigit * text.replace(/\D/g, '').length;

export const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** A word in the footage's time, from sound that starts there at `offset`. */
export const movedBy = (offset: number, { start, end, text }: Word): Word => ({
  start: toMilliseconds(offset + start),
  end: toMilliseconds(offset + end),
  text,
});

/** The middle of the quietest quarter second in `range`, on a step's edge. */
export function quietestTime(levels: Float32Array, range: Range): number {
  let best = { step: Math.floor(range.end / STEP_SECONDS), level: Infinity };
  for (
    let step = Math.ceil(range.start / STEP_SECONDS);
    step + QUIET_STEPS <= range.end / STEP_SECONDS;
    step++
  ) {
    const level = sum(levels.subarray(step, step + QUIET_STEPS));
    if (level <= best.level) best = { step: step + QUIET_STEPS / 2, level };
  }
  return best.step * STEP_SECONDS;
}

const piecesOf = (window: Range[]) =>
  mergeRanges(
    window.map(({ start, end }) => ({
      start: Math.max(0, start - MARGIN_SECONDS),
      end: end + MARGIN_SECONDS,
    })),
  );

const secondsOf = (window: Range[]) => totalLength(piecesOf(window));

export function packWindows(voiced: Range[], levels: Float32Array): Range[][] {
  const longest = WINDOW_SECONDS - 2 * MARGIN_SECONDS - STEP_SECONDS;
  const windows: Range[][] = [];
  for (let { start, end } of voiced) {
    while (start < end) {
      const cut =
        end - start > longest
          ? quietestTime(levels, { start: start + longest / 2, end: start + longest })
          : end;
      const range = { start, end: cut };
      if (windows.length > 0 && secondsOf([...windows.at(-1)!, range]) <= WINDOW_SECONDS - STEP_SECONDS)
        windows.at(-1)!.push(range);
      else windows.push([range]);
      start = cut;
    }
  }
  return windows;
}

/** The window as two, parted near its middle. */
export function halve(window: Range[], levels: Float32Array): Range[][] {
  if (window.length > 1) return [window.slice(0, window.length >> 1), window.slice(window.length >> 1)];
  const { start, end } = window[0]!;
  const cut = quietestTime(levels, { start: start + (end - start) / 3, end: end - (end - start) / 3 });
  return [[{ start, end: cut }], [{ start: cut, end }]];
}

export function samplesOf(window: Range[], samples: Float32Array): Float32Array {
  const packed = new Float32Array(Math.ceil(secondsOf(window) * SAMPLE_RATE));
  let filled = 0;
  for (const piece of piecesOf(window)) {
    const [start, length] = [
      Math.floor(piece.start * SAMPLE_RATE),
      Math.floor(lengthOf(piece) * SAMPLE_RATE),
    ];
    packed.set(samples.subarray(start, start + length), filled);
    filled += length;
  }
  return packed;
}

/** Takes words from the window's time back to the recording's. Each stays within the voiced range that is nearest its peak. */
export function unpackWords(window: Range[], words: HeardWord[]): Word[] {
  let packedEnd = 0;
  const places = piecesOf(window).flatMap((piece) => {
    const shift = piece.start - packedEnd;
    packedEnd += lengthOf(piece);
    return window
      .filter((range) => overlapOf(range, piece) > 0)
      .map(({ start, end }) => ({
        start: Math.max(piece.start, start - ONSET_SECONDS) - shift,
        end: end - shift,
        shift,
      }));
  });
  let earliest = 0;
  const homes = words.map((word) => {
    const distance = ({ start, end }: Range) => Math.max(start - word.peak, word.peak - end);
    for (let n = earliest + 1; n < places.length; n++)
      if (distance(places[n]!) < distance(places[earliest]!)) earliest = n;
    return places[earliest]!;
  });
  return words.map((word, n) => {
    const next = homes[n + 1];
    // The first word of a sentence is drawn to the first sound after the last, even one that is no voice.
    const opens =
      (n === 0 || ENDS_IN_PUNCTUATION.test(words[n - 1]!.text)) && !ENDS_IN_PUNCTUATION.test(word.text);
    if (opens && next && next.shift > homes[n]!.shift && words[n + 1]!.start > next.start)
      return {
        text: word.text,
        start: next.start + next.shift,
        end: Math.min(words[n + 1]!.start, next.end) + next.shift,
      };
    const { start, end, shift } = homes[n]!;
    const near = (time: number) =>
      clamp(time, word.peak - reachOf(word.text), word.peak + reachOf(word.text));
    const inside = (time: number) => clamp(near(time), start, end) + shift;
    return { text: word.text, start: inside(word.start), end: inside(word.end) };
  });
}
