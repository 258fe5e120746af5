import { closeSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Query } from '../../../native-models/dot-products.ts';
import { BLOCK_ROWS, readRow, scanBlocks } from '../../../native-models/vector-blocks.ts';
import type { SlabLayout } from '../../library/slab-layout.ts';
import { borrow } from './scratch.ts';

/** One asset's evidence in one channel, in time order. It never changes: newer evidence makes a new track. */
export interface Track extends Pick<SlabLayout, 'ids' | 'starts' | 'ends' | 'width'> {
  assetId: number;
  /** Its vectors are this slab's rows from `first` on. */
  slab: Slab;
  first: number;
}

/** Node has four threads for files. A drive is quicker with several reads in hand, and each core can clear new memory. */
export const READ_AT_ONCE = 4;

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
    this.layout = layout;
    this.#blocks = blocks;
  }

  get bytes(): number {
    return this.layout.scales.length * this.layout.width;
  }

  get isLoaded(): boolean {
    return this.#blocks instanceof Int8Array;
  }

  async load(): Promise<void> {
    if (this.#blocks instanceof Int8Array) return;
    const blocks = new Int8Array(this.bytes);
    if (await fillAside(blocks, this.#blocks.path, 0)) this.#blocks = blocks;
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
      this.#lastRead = { first, block: this.#blocksOf(first, first + BLOCK_ROWS, room) };
    }
    readRow(this.#lastRead.block, row - first, this.layout.scales[row]!, into);
  }

  /** The cosines of the rows from `first` up to `end` with a query. */
  async scan(query: Query, first: number, end: number): Promise<Float32Array> {
    const [from, to] = [first - (first % BLOCK_ROWS), Math.ceil(end / BLOCK_ROWS) * BLOCK_ROWS];
    using room = borrow(Int8Array, this.isLoaded ? 0 : (to - from) * this.layout.width);
    const source = this.#blocks;
    const isRead =
      !(source instanceof Int8Array) && (await fillAside(room, source.path, from * this.layout.width));
    const blocks = isRead ? room : this.#blocksOf(from, to, room);
    const { scales, sums } = this.layout;
    const cosines = await scanBlocks(
      blocks,
      { scales: scales.subarray(from, to), sums: sums.subarray(from, to) },
      query,
    );
    return cosines.subarray(first - from, end - from);
  }

  /** Whole blocks. If they must be read from the file, they fill `room`. */
  #blocksOf(from: number, to: number, room: Int8Array): Int8Array {
    const { width } = this.layout;
    if (!(this.#blocks instanceof Int8Array)) {
      if (fillFromFile(room, this.#blocks.path, from * width)) return room;
      this.#blocks = this.#blocks.remake();
    }
    return this.#blocks.subarray(from * width, to * width);
  }
}

/** Whether the file is there, and had enough. */
function fillFromFile(bytes: Int8Array, path: string, position: number): boolean {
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

/** The same on another thread. It is one read, since each would wait for a step of any search that is running. */
async function fillAside(bytes: Int8Array, path: string, position: number): Promise<boolean> {
  await using file = await open(path).catch(() => undefined);
  return (await file?.read(bytes, { position }))?.bytesRead === bytes.length;
}
