import type { Word } from '../base/evidence.ts';
import { termsOf } from '../library/terms.ts';
import type { Range } from '../time/ranges.ts';

/** One term of a transcript, with the time of the word that it is part of. */
export interface SpokenTerm extends Range {
  term: string;
  /** The word's place among the words given. */
  word: number;
}

/** The words from `first` to `last`, and how much of the query they say, from 0 to 1. */
export interface Utterance {
  first: number;
  last: number;
  share: number;
}

export const spokenTerms = (words: Word[]): SpokenTerm[] =>
  words.flatMap(({ start, end, text }, word) => termsOf(text).map((term) => ({ start, end, term, word })));

/** Every place where `wanted` is said exactly. */
export function findExactly(wanted: string[], spoken: SpokenTerm[]): Utterance[] {
  return spoken.flatMap(({ word }, at) =>
    wanted.every((term, n) => spoken[at + n]?.term === term)
      ? [{ first: word, last: spoken[at + wanted.length - 1]!.word, share: 1 }]
      : [],
  );
}

/** No one pauses this long between two words of one breath. */
const PAUSE_SECONDS = 0.6;

/** Takes a row of edit distances, and where each path started, on to the row for one more `letter`. */
function extendPaths(costs: Int32Array, origins: Int32Array, text: Uint16Array, letter: number): void {
  let diagonalCost = costs[0]!++;
  let diagonalOrigin = origins[0]!;
  for (let t = 1; t < costs.length; t++) {
    let cost = diagonalCost + (letter === text[t - 1] ? 0 : 1);
    let origin = diagonalOrigin;
    diagonalCost = costs[t]!;
    diagonalOrigin = origins[t]!;
    if (diagonalCost + 1 < cost) {
      cost = diagonalCost + 1;
      origin = diagonalOrigin;
    }
    if (costs[t - 1]! + 1 < cost) {
      cost = costs[t - 1]! + 1;
      origin = origins[t - 1]!;
    }
    costs[t] = cost;
    origins[t] = origin;
  }
}

/**
 * The words that come closest to `wanted`, by letters, since a recogniser's mistakes keep most of a word's
 * sound but may part or join words.
 */
export function findClosest(wanted: string[], spoken: SpokenTerm[]): Utterance | undefined {
  const pattern = wanted.join('');
  const text = spoken.map(({ term }) => term).join('');
  const owners = new Int32Array(text.length);
  for (let n = 0, at = 0; n < spoken.length; n++) owners.fill(n, at, (at += spoken[n]!.term.length));
  // Edit distance that may start and end anywhere in the text, carrying where each path started.
  const letters = new Uint16Array(text.length);
  for (let t = 0; t < text.length; t++) letters[t] = text.charCodeAt(t);
  const [costs, origins] = [
    new Int32Array(text.length + 1),
    new Int32Array(text.length + 1).map((_, t) => t),
  ];
  for (let p = 0; p < pattern.length; p++) extendPaths(costs, origins, letters, pattern.charCodeAt(p));
  const end = costs.reduce((best, cost, t) => (cost < costs[best]! ? t : best), 0);
  let [first, last] = [owners[origins[end]!], owners[end - 1]];
  if (first === undefined || last === undefined || last < first) return undefined;
  // A stray letter may match across a pause, in a word that belongs to something else.
  if (
    first < last &&
    spoken[first + 1]!.start - spoken[first]!.end > PAUSE_SECONDS &&
    spoken[first]!.term !== wanted[0] &&
    owners[origins[end]! - 1] === first
  )
    first++;
  if (first < last && spoken[last]!.start - spoken[last - 1]!.end > PAUSE_SECONDS && owners[end] === last)
    last--;
  return { first: spoken[first]!.word, last: spoken[last]!.word, share: 1 - costs[end]! / pattern.length };
}
