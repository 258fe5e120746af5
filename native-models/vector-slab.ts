import { QUERY_BYTE, type Query, scanRows } from './dot-products.ts';
import { byteTensor, floatsOf, lazySession } from './runtime.ts';
import type { PackedVectors } from './vectors.ts';

/** Rows that are turned together. A block of them stays in the processor's nearest caches. */
const BLOCK = 64;
/** Makes a query's bytes unsigned. */
const QUERY_OFFSET = QUERY_BYTE + 1;

const turner = lazySession((graph) => {
  const rows = graph.input('rows', 'Uint8Array', ['blocks', BLOCK, 'width']);
  graph.output('blocks', graph.transpose(rows, 0, 2, 1), 'Uint8Array');
});

const multiplier = lazySession((graph) => {
  const query = graph.input('query', 'Uint8Array', [1, 1, 'width']);
  const blocks = graph.input('blocks', 'Int8Array', ['count', 'width', BLOCK]);
  graph.output('products', graph.cast(graph.op('MatMulInteger', [query, blocks])));
});

async function productsWith(query: Uint8Array, blocks: Int8Array): Promise<Float32Array> {
  const { products } = await (
    await multiplier()
  ).run({
    query: byteTensor(query, [1, 1, query.length]),
    blocks: byteTensor(blocks, [blocks.length / (query.length * BLOCK), query.length, BLOCK]),
  });
  return floatsOf(products);
}

/**
 * Many vectors in one buffer. They come row by row, which is quick to load. A slab that takes no more can be
 * turned, so that each dimension of a block of rows lies together, which is several times as quick to scan.
 */
export class VectorSlab {
  readonly width: number;
  readonly #scales: Float32Array;
  #bytes: { rows: Uint8Array } | { blocks: Int8Array; sums: Float32Array };
  #used = 0;

  constructor(width: number, leastRows: number) {
    this.width = width;
    this.#scales = new Float32Array(Math.ceil(leastRows / BLOCK) * BLOCK);
    this.#bytes = { rows: new Uint8Array(this.#scales.length * width) };
  }

  /** The number of the first row that they now have, if there was room for them. */
  add({ vectors, scales }: PackedVectors): number | undefined {
    const first = this.#used;
    const fits =
      first + scales.length <= this.#scales.length && vectors.length === scales.length * this.width;
    if (!fits || !('rows' in this.#bytes)) return undefined;
    this.#bytes.rows.set(vectors, first * this.width);
    this.#scales.set(scales, first);
    this.#used += scales.length;
    return first;
  }

  /** Call only after the last `add`. */
  async turn(): Promise<void> {
    if (!('rows' in this.#bytes)) return;
    const count = Math.ceil(this.#used / BLOCK);
    const rows = byteTensor(this.#bytes.rows.subarray(0, count * BLOCK * this.width), [
      count,
      BLOCK,
      this.width,
    ]);
    const { buffer, byteOffset, length } = (await (await turner()).run({ rows })).blocks!.data as Uint8Array;
    const fours = new Int32Array(buffer, byteOffset, length / 4);
    for (let n = 0; n < fours.length; n++) fours[n]! ^= 0x80808080;
    const blocks = new Int8Array(buffer, byteOffset, length);
    this.#bytes = { blocks, sums: await productsWith(new Uint8Array(this.width).fill(1), blocks) };
  }

  /** A row's vector at unit length. */
  vectorAt(row: number): Float32Array {
    const [{ width }, bytes, scale] = [this, this.#bytes, this.#scales[row]!];
    const vector = new Float32Array(width);
    if ('rows' in bytes) {
      for (let n = 0; n < width; n++) vector[n] = (bytes.rows[row * width + n]! - 128) * scale;
    } else {
      const first = (row - (row % BLOCK)) * width + (row % BLOCK);
      for (let n = 0; n < width; n++) vector[n] = bytes.blocks[first + n * BLOCK]! * scale;
    }
    return vector;
  }

  /** The cosines of some rows with a query. */
  async scan(query: Query, first = 0, end = this.#used): Promise<Float32Array> {
    const [{ width }, bytes, scales] = [this, this.#bytes, this.#scales];
    if ('rows' in bytes)
      return scanRows(
        { vectors: bytes.rows.subarray(first * width, end * width), scales: scales.subarray(first, end) },
        query,
      );
    const from = first - (first % BLOCK);
    const blocks = bytes.blocks.subarray(from * width, Math.ceil(end / BLOCK) * BLOCK * width);
    const products = await productsWith(
      new Uint8Array(query.bytes).map((byte) => byte + QUERY_OFFSET),
      blocks,
    );
    const [cosines, scale] = [products.subarray(first - from, end - from), query.scales[0]!];
    for (let n = 0; n < cosines.length; n++)
      cosines[n] = (cosines[n]! - QUERY_OFFSET * bytes.sums[first + n]!) * scales[first + n]! * scale;
    return cosines;
  }
}
