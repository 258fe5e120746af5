import { QUERY_BYTE, type Query } from './dot-products.ts';
import { byteTensor, floatsOf, floatTensor, lazySession } from './runtime.ts';

// Many vectors, turned in blocks so that each dimension of a block's rows lies together. That is several
// times as quick to scan as row after row.

/** A block of this many rows stays in the processor's nearest caches. */
export const BLOCK_ROWS = 64;
/** Makes a query's bytes unsigned. */
const QUERY_OFFSET = QUERY_BYTE + 1;

/** For each row, and for those that only fill the last block. */
export interface RowMeasures {
  /** One over its length. */
  scales: Float32Array;
  /** The sum of its bytes. */
  sums: Float32Array;
}

/** Bytes that come unsigned, as from the database, are read as signed. A row that is absent is all zeros. */
export function toBlocks(
  rows: (Uint8Array | undefined)[],
  width: number,
): RowMeasures & { blocks: Int8Array } {
  const count = Math.ceil(rows.length / BLOCK_ROWS) * BLOCK_ROWS;
  const [blocks, scales, sums] = [
    new Int8Array(count * width),
    new Float32Array(count),
    new Float32Array(count),
  ];
  for (const [row, bytes] of rows.entries()) {
    if (!bytes) continue;
    const first = (row - (row % BLOCK_ROWS)) * width + (row % BLOCK_ROWS);
    let sum = 0;
    let squares = 0;
    for (let n = 0; n < width; n++) {
      const value = (bytes[n]! << 24) >> 24;
      blocks[first + n * BLOCK_ROWS] = value;
      sum += value;
      squares += value * value;
    }
    scales[row] = 1 / Math.sqrt(squares || 1);
    sums[row] = sum;
  }
  return { blocks, scales, sums };
}

/** Fills `vector` with one row of a block, times `scale`. */
export function readRow(block: Int8Array, row: number, scale: number, vector: Float32Array): void {
  for (let n = 0; n < vector.length; n++) vector[n] = block[row + n * BLOCK_ROWS]! * scale;
}

const scanner = lazySession((graph) => {
  const query = graph.input('query', 'Uint8Array', [1, 1, 'width']);
  const blocks = graph.input('blocks', 'Int8Array', ['count', 'width', BLOCK_ROWS]);
  const [scales, sums] = ['scales', 'sums'].map((name) => graph.input(name, 'Float32Array', ['rows']));
  const products = graph.reshape(graph.cast(graph.op('MatMulInteger', [query, blocks])), -1);
  const signed = graph.op('Sub', [products, graph.op('Mul', [sums!, graph.scalar(QUERY_OFFSET)])]);
  const byRow = graph.op('Mul', [signed, scales!]);
  graph.output('cosines', graph.op('Mul', [byRow, graph.input('queryScale', 'Float32Array', [1])]));
});

/** Each row's cosine with a query of one vector. */
export async function scanBlocks(blocks: Int8Array, { scales, sums }: RowMeasures, query: Query) {
  const width = query.bytes.length;
  const unsigned = new Uint8Array(width);
  for (let n = 0; n < width; n++) unsigned[n] = query.bytes[n]! + QUERY_OFFSET;
  const { cosines } = await (
    await scanner()
  ).run({
    query: byteTensor(unsigned, [1, 1, width]),
    queryScale: floatTensor(query.scales, [1]),
    blocks: byteTensor(blocks, [scales.length / BLOCK_ROWS, width, BLOCK_ROWS]),
    scales: floatTensor(scales, [scales.length]),
    sums: floatTensor(sums, [sums.length]),
  });
  return floatsOf(cosines);
}
