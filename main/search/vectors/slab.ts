import { closeSync, openSync, readSync } from 'node:fs';
import { BLOCK_ROWS, readRow } from '../../../native-models/vector-blocks.ts';
import type { SlabLayout } from '../../library/slab-layout.ts';
import { type FilePlace, fillAside, type Stretch } from './scan.ts';
import { shared } from './scratch.ts';

/** One asset's evidence in one channel, in time order. It never changes: newer evidence makes a new track. */
export interface Track extends Pick<SlabLayout, 'ids' | 'starts' | 'ends' | 'width'> {
  assetId: number;
  /** Its vectors are this slab's rows from `first` on. */
  slab: Slab;
  first: number;
}

/** A row's vector at unit length. Code that reads many gives the array to put each `into`. */
export function vectorAt(
  { slab, first, width }: Track,
  row: number,
  into: Float32Array = new Float32Array(width),
) {
  slab.read(first + row, into);
  return into;
}

export interface SlabFile {
  path: string;
  /** Its contents, made again. Another process may remove the file at any time, and so may the user. */
  remake(): Int8Array;
}

/** The vectors of many tracks. Those in a file are read from it at each use, until they are loaded. */
export class Slab {
  readonly layout: SlabLayout;
  readonly #tracks = new Map<number, Track>();
  #blocks: Int8Array | SlabFile;
  #lastRead?: { first: number; block: Int8Array };

  constructor(layout: SlabLayout, blocks: Int8Array | SlabFile) {
    this.layout = {
      ...layout,
      scales: shared(Float32Array, layout.scales),
      sums: shared(Float32Array, layout.sums),
    };
    this.#blocks = blocks instanceof Int8Array ? shared(Int8Array, blocks) : blocks;
  }

  get bytes(): number {
    return this.layout.scales.length * this.layout.width;
  }

  get isLoaded(): boolean {
    return this.#blocks instanceof Int8Array;
  }

  async load(): Promise<void> {
    if (this.#blocks instanceof Int8Array) return;
    const blocks = new Int8Array(new SharedArrayBuffer(this.bytes));
    if (await fillAside(blocks, { path: this.#blocks.path, position: 0 })) this.#blocks = blocks;
  }

  track(n: number): Track {
    let track = this.#tracks.get(n);
    if (!track) {
      const { assetIds, firsts, ids, starts, ends, width } = this.layout;
      const [first, end] = [firsts[n]!, firsts[n + 1]!];
      track = {
        assetId: assetIds[n]!,
        ids: ids.subarray(first, end),
        starts: starts.subarray(first, end),
        ends: ends.subarray(first, end),
        width,
        slab: this,
        first,
      };
      this.#tracks.set(n, track);
    }
    return track;
  }

  read(row: number, into: Float32Array): void {
    const first = row - (row % BLOCK_ROWS);
    if (this.#lastRead?.first !== first) {
      const room = this.#lastRead?.block ?? new Int8Array(this.isLoaded ? 0 : BLOCK_ROWS * this.layout.width);
      this.#lastRead = { first, block: this.#blockAt(first, room) };
    }
    readRow(this.#lastRead.block, row - first, this.layout.scales[row]!, into);
  }

  /** What to scan for the rows from `first` on, as many as `cosines` holds. */
  stretch(first: number, cosines: Float32Array): Stretch {
    const [from, to] = [
      first - (first % BLOCK_ROWS),
      Math.ceil((first + cosines.length) / BLOCK_ROWS) * BLOCK_ROWS,
    ];
    const { width, scales, sums } = this.layout;
    return {
      blocks:
        this.#blocks instanceof Int8Array
          ? this.#blocks.subarray(from * width, to * width)
          : { path: this.#blocks.path, position: from * width },
      scales: scales.subarray(from, to),
      sums: sums.subarray(from, to),
      first: first - from,
      cosines,
    };
  }

  /** For when its file cannot be read. */
  remake(): Int8Array {
    if (!(this.#blocks instanceof Int8Array)) this.#blocks = shared(Int8Array, this.#blocks.remake());
    return this.#blocks;
  }

  /** The block that starts at this row. If it must be read from the file, it fills `room`. */
  #blockAt(first: number, room: Int8Array): Int8Array {
    const [source, start] = [this.#blocks, first * this.layout.width];
    if (!(source instanceof Int8Array) && fillFromFile(room, { path: source.path, position: start }))
      return room;
    return this.remake().subarray(start, start + BLOCK_ROWS * this.layout.width);
  }
}

/** Whether the file is there, and had enough. */
function fillFromFile(bytes: Int8Array, { path, position }: FilePlace): boolean {
  let file: number;
  try {
    file = openSync(path, 'r');
  } catch {
    return false;
  }
  try {
    return readSync(file, bytes, { position }) === bytes.length;
  } finally {
    closeSync(file);
  }
}
