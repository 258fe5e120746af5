import type { Evidence, Word } from '../../base/evidence.ts';
import { lengthOf, type Range, spanOf } from '../../time/ranges.ts';
import { hasEstimatedTimes } from '../cue-lines.ts';
import { lineOfWords } from '../line-of-words.ts';

/** Shorter speech gives a rough print, and longer may hide a change of speaker. */
const STRETCH_SECONDS = { least: 1.3, most: 3.4 };
/** The recogniser's times often leave a pause inside the word beside it, which then lasts longer than it takes to say. */
const SECONDS_A_LETTER = 0.07;
const PUNCTUATION_SECONDS = 0.2;

const slackIn = (word: Word) => Math.max(0, lengthOf(word) - SECONDS_A_LETTER * word.text.length);

const pauseBetween = (before: Word, after: Word) =>
  after.start -
  before.end +
  (slackIn(before) + slackIn(after)) / 2 +
  PUNCTUATION_SECONDS * Number(/\p{P}$/u.test(before.text));

/** A line's words in stretches that are each likely to be one person's: parted at the longest pauses. */
export function stretchesOf(words: Word[]): Range[] {
  const whole = spanOf(words);
  if (lengthOf(whole) <= STRETCH_SECONDS.most) return [whole];
  let best = { at: 0, pause: -Infinity };
  for (let at = 1; at < words.length; at++) {
    const [before, after] = [words[at - 1]!, words[at]!];
    if (Math.min(before.end - whole.start, whole.end - after.start) < STRETCH_SECONDS.least) continue;
    // Between equal pauses, as in a subtitle, the middle one is taken.
    const pause = pauseBetween(before, after) - 0.01 * Math.abs(at / words.length - 0.5);
    if (pause > best.pause) best = { at, pause };
  }
  return best.at > 0
    ? [...stretchesOf(words.slice(0, best.at)), ...stretchesOf(words.slice(best.at))]
    : [whole];
}

/**
 * Gives a function that parts a recognised line where another turn begins inside it. A subtitle stays as it
 * was written.
 */
export function partingAt(turns: Range[]): (line: Evidence) => Evidence[] {
  const starts = new Set(turns.map(({ start }) => start));
  return (line) => {
    const { words = [] } = line;
    const firsts = [...words.keys()].filter(
      (n) => n === 0 || (starts.has(words[n]!.start) && words[n]!.start > words[n - 1]!.start),
    );
    if (firsts.length < 2 || hasEstimatedTimes(line)) return [line];
    return firsts.map((first, n) => ({
      ...lineOfWords(words.slice(first, firsts[n + 1])),
      language: line.language,
    }));
  };
}
