import { sum } from '../base/numbers.ts';
import type { Library } from '../library/library.ts';
import { borrow } from './vectors/scratch.ts';
import type { Selection } from './vectors/selection.ts';

/** Each line's terms are kept as the bits of one number. */
const MOST_TERMS = 31;

/** How telling a term is that `count` of so many `lines` hold. */
export const termWeight = (count: number, lines: number): number =>
  Math.log(1 + (lines + 0.5) / (count + 0.5));

/** Which lines of speech hold each of a query's terms, in any inflection. */
export class TermMatches implements Disposable {
  readonly terms: string[];
  /** For each row of the selection, a bit for each term that it holds. */
  readonly bits: Int32Array & Disposable;
  readonly #selection: Selection;
  /** Each term's share of the query's weight. */
  readonly #shares: number[];

  constructor(library: Library, terms: string[], selection: Selection) {
    this.terms = terms.slice(0, MOST_TERMS);
    this.bits = borrow(Int32Array, selection.rows).fill(0);
    this.#selection = selection;
    const weights = this.terms.map((term, n) => {
      let count = 0;
      for (const id of library.evidence.idsWithPhrase([term])) {
        const row = selection.rowOf(id);
        if (row < 0) continue;
        this.bits[row]! |= 1 << n;
        count++;
      }
      return termWeight(count, selection.rows);
    });
    const all = sum(weights);
    this.#shares = weights.map((weight) => weight / all);
  }

  bitsOf(lineId: number): number {
    return this.bits[this.#selection.rowOf(lineId)] ?? 0;
  }

  /** The share of the query's weight that these terms carry, from 0 to 1. */
  shareOf(bits: number): number {
    let share = 0;
    for (let left = bits; left !== 0; left &= left - 1) share += this.#shares[31 - Math.clz32(left & -left)]!;
    return share;
  }

  [Symbol.dispose](): void {
    this.bits[Symbol.dispose]();
  }
}
