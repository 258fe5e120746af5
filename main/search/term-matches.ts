import type { Library } from '../library/library.ts';
import type { Track } from './vector-index.ts';

/** Each line's terms are kept as the bits of one number. */
const MOST_TERMS = 31;

/** How telling a term is that `count` of so many `lines` hold. */
export const termWeight = (count: number, lines: number): number =>
  Math.log(1 + (lines + 0.5) / (count + 0.5));

/** Which lines of speech hold each of a query's terms, in any inflection. */
export class TermMatches {
  readonly terms: string[];
  readonly weights: number[];
  readonly #bits: Int32Array;

  constructor(library: Library, terms: string[], tracks: Track[]) {
    this.terms = terms.slice(0, MOST_TERMS);
    const postings = this.terms.map((term) => library.evidence.idsWithPhrase([term]));
    this.#bits = new Int32Array(Math.max(0, ...postings.map((ids) => ids.at(-1) ?? 0)) + 1);
    for (const [n, ids] of postings.entries()) for (const id of ids) this.#bits[id]! |= 1 << n;

    const counts = this.terms.map(() => 0);
    let lines = 0;
    for (const { ids } of tracks) {
      lines += ids.length;
      for (const id of ids)
        for (let bits = this.bitsOf(id); bits !== 0; bits &= bits - 1)
          counts[31 - Math.clz32(bits & -bits)]!++;
    }
    this.weights = counts.map((count) => termWeight(count, lines));
  }

  bitsOf(lineId: number): number {
    return lineId < this.#bits.length ? this.#bits[lineId]! : 0;
  }

  /** The share of the query's weight that these terms carry, from 0 to 1. */
  shareOf(bits: number): number {
    let [held, all] = [0, 0];
    for (let n = 0; n < this.weights.length; n++) {
      all += this.weights[n]!;
      if (bits & (1 << n)) held += this.weights[n]!;
    }
    return all > 0 ? held / all : 0;
  }
}
