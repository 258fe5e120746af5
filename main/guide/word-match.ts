import { addTo } from '../search/clues/postings.ts';
import { ACTION_STEMS } from './vocabulary.ts';

/** A verb is shared by more steps than its rarity in one tutorial suggests. */
const lessForVerbs = (stem: string) => (ACTION_STEMS.has(stem) ? 0.6 : 1);

/** 1 for a stem that one part of many holds, and near 0 for one that all hold. */
const rarity = (holders: number, parts: number): number =>
  Math.log((parts + 1) / (holders + 0.5)) / Math.log((Math.max(parts, 2) + 1) / 1.5);

/** The words of a tutorial's parts, each weighted by how well it tells the parts apart. */
export class WordMatch {
  readonly #postings = new Map<string, number[]>();
  readonly #weigh: (stem: string) => number;
  /** Each part's whole weight. */
  readonly totals: Float64Array;

  constructor(parts: readonly ReadonlySet<string>[], weigh: (stem: string) => number = lessForVerbs) {
    this.#weigh = weigh;
    for (const [n, stems] of parts.entries()) for (const stem of stems) addTo(this.#postings, stem, n);
    this.totals = new Float64Array(parts.length);
    this.totals = this.sharedWith(this.#postings.keys());
  }

  /** Zero for a stem that the tutorial does not have. */
  weightOf(stem: string): number {
    const holders = this.#postings.get(stem)?.length;
    return holders ? rarity(holders, this.totals.length) * this.#weigh(stem) : 0;
  }

  totalOf(stems: Iterable<string>): number {
    let total = 0;
    for (const stem of stems) total += this.weightOf(stem);
    return total;
  }

  /** For each part, the weight of those of `stems` that it has. */
  sharedWith(stems: Iterable<string>): Float64Array {
    const shared = new Float64Array(this.totals.length);
    for (const stem of stems) {
      const weight = this.weightOf(stem);
      for (const part of this.#postings.get(stem) ?? []) shared[part]! += weight;
    }
    return shared;
  }

  /** The same, allowing for a long part's having more to match. */
  scoresOf(stems: Iterable<string>): Float64Array {
    return this.sharedWith(stems).map((shared, part) => shared / Math.sqrt(this.totals[part]! + 2));
  }
}
