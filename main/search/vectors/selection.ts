import { toQuery } from '../../../native-models/dot-products.ts';
import { sum } from '../../base/numbers.ts';
import type { Scope } from '../hit.ts';
import { scan } from './scan.ts';
import { scanAside } from './scan-aside.ts';
import { borrow } from './scratch.ts';
import type { Slab, Track } from './slab.ts';

/** Fewer take less time to read and scan than a thread does to start. */
const LEAST_BYTES_ASIDE = 400e6;

/** Rows of a slab that follow each other. */
interface Run {
  first: number;
  end: number;
  /** The number of its first row in the selection. */
  offset: number;
}

/** One row of a selection. */
export interface Place {
  track: Track;
  /** Its number within the track. */
  row: number;
}

/**
 * The tracks in a scope, with all their rows numbered from 0. A search works on flat arrays by those numbers,
 * so its time does not depend on how many files the footage is in.
 */
export class Selection {
  /** Track n has the rows from `edges[n]` up to `edges[n + 1]`. */
  readonly edges = [0];
  readonly #slabs: Slab[] = [];
  readonly #numbersInSlab: number[] = [];
  readonly #runs = new Map<Slab, Run[]>();
  #rowsById?: { least: number; rows: Int32Array };

  constructor(slabs: Slab[], scope: Scope) {
    for (const slab of slabs) {
      const { assetIds, firsts } = slab.layout;
      const runs: Run[] = [];
      for (let n = 0; n < assetIds.length; n++) {
        if (scope && !scope.has(assetIds[n]!)) continue;
        const [first, end, offset] = [firsts[n]!, firsts[n + 1]!, this.rows];
        if (runs.at(-1)?.end === first) runs.at(-1)!.end = end;
        else runs.push({ first, end, offset });
        this.edges.push(offset + end - first);
        this.#slabs.push(slab);
        this.#numbersInSlab.push(n);
      }
      if (runs.length > 0) this.#runs.set(slab, runs);
    }
  }

  get rows(): number {
    return this.edges[this.edges.length - 1]!;
  }

  get trackCount(): number {
    return this.#slabs.length;
  }

  get slabs(): Iterable<Slab> {
    return this.#runs.keys();
  }

  track(n: number): Track {
    return this.#slabs[n]!.track(this.#numbersInSlab[n]!);
  }

  tracks(): Track[] {
    return this.#slabs.map((_, n) => this.track(n));
  }

  placeOf(row: number): Place {
    let [low, high] = [0, this.trackCount];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.edges[middle]! <= row) low = middle;
      else high = middle;
    }
    return { track: this.track(low), row: row - this.edges[low]! };
  }

  /** The row of this evidence, or -1. */
  rowOf(id: number): number {
    const { least, rows } = (this.#rowsById ??= this.#indexIds());
    return id >= least && id - least < rows.length ? rows[id - least]! - 1 : -1;
  }

  /** The rows of as much of this evidence as is selected. */
  rowsOf(ids: number[]): number[] {
    return ids.map((id) => this.rowOf(id)).filter((row) => row >= 0);
  }

  /** Each row's cosine with `query`. */
  async score(query: Float32Array): Promise<Float32Array & Disposable> {
    const spanOf = (runs: Run[]) => runs.at(-1)!.end - runs[0]!.first;
    // Rows between a slab's runs are scanned with them, and then closed up.
    const spanned = sum([...this.#runs.values()].map(spanOf));
    const scores = borrow(Float32Array, spanned);
    let next = 0;
    const parts = [...this.#runs].map(([slab, runs]) => {
      const at = next;
      return { slab, runs, at, cosines: scores.subarray(at, (next += spanOf(runs))) };
    });
    let waiting = parts.filter(({ slab }) => slab.layout.width === query.length);
    for (const { slab, cosines } of parts) if (slab.layout.width !== query.length) cosines.fill(0);
    const scanner = spanned * query.length < LEAST_BYTES_ASIDE ? scan : scanAside;
    while (waiting.length > 0) {
      const stretches = waiting.map(({ slab, runs, cosines }) => slab.stretch(runs[0]!.first, cosines));
      const wereRead = await scanner(stretches, toQuery([query]));
      waiting = waiting.filter((_, n) => !wereRead[n]);
      for (const { slab } of waiting) slab.remake();
    }
    for (const { runs, at } of spanned > this.rows ? parts : []) {
      const shift = at - runs[0]!.first;
      for (const { first, end, offset } of runs) scores.copyWithin(offset, shift + first, shift + end);
    }
    return Object.assign(scores.subarray(0, this.rows), { [Symbol.dispose]: scores[Symbol.dispose] });
  }

  #indexIds() {
    const runs = [...this.#runs].flatMap(([{ layout }, own]) =>
      own.map((run) => ({ ...run, ids: layout.ids })),
    );
    let [least, most] = [2 ** 32, 0];
    for (const { ids, first, end } of runs) {
      for (let row = first; row < end; row++) {
        if (ids[row]! < least) least = ids[row]!;
        if (ids[row]! > most) most = ids[row]!;
      }
    }
    // One more than each row, so that memory between the ids is never touched.
    const rows = new Int32Array(Math.max(0, most - least + 1));
    for (const { ids, first, end, offset } of runs)
      for (let row = first; row < end; row++) rows[ids[row]! - least] = offset + row - first + 1;
    return { least, rows };
  }
}
