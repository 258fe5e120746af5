import type { Scope } from '../hit.ts';
import { fillCosines } from './fill-cosines.ts';
import { borrow } from './scratch.ts';
import type { Slab, Track } from './slab.ts';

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
    // Rows between a slab's runs are scanned with them, and then closed up.
    let spanned = 0;
    const spans = [...this.#runs].map(([slab, runs]) => {
      const [first, at] = [runs[0]!.first, spanned];
      spanned += runs.at(-1)!.end - first;
      return { slab, runs, first, at, end: spanned };
    });
    const scores = borrow(Float32Array, spanned);
    await fillCosines(
      spans.map(({ slab, first, at, end }) => ({ slab, first, cosines: scores.subarray(at, end) })),
      query,
    );
    if (spanned > this.rows) {
      for (const { runs, first, at } of spans)
        for (const run of runs) scores.copyWithin(run.offset, at + run.first - first, at + run.end - first);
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
