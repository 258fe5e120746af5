import { byteTensor, onCpu, openSession, QUERY_THREADS, type Session } from './runtime.ts';
import { dot, toBytes } from './vectors.ts';

/** Signed bytes moved up by 128. Only unsigned products are exact on every processor. */
export type OffsetBytes = Uint8Array;

export const toOffsetBytes = (signed: Int8Array | Uint8Array): OffsetBytes =>
  new Uint8Array(signed.buffer, signed.byteOffset, signed.length).map((byte) => byte ^ 0x80);

let opening: Promise<Session> | undefined;

async function open(): Promise<Session> {
  const { Graph } = await import('./graph/graph.ts');
  const graph = new Graph('int8');
  const zero = graph.constant(Uint8Array.of(128), []);
  const rows = graph.input('rows', 'Uint8Array', ['count', 'width']);
  const columns = graph.transpose(graph.input('queries', 'Uint8Array', ['asked', 'width']), 1, 0);
  graph.output('products', graph.cast(graph.op('MatMulInteger', [rows, columns, zero, zero])));
  return openSession(graph.encode(), onCpu(QUERY_THREADS));
}

/** Every row's exact dot product with every query, row by row. All are vectors of `width` bytes. */
export async function dotProducts(
  rows: OffsetBytes,
  queries: OffsetBytes,
  width: number,
): Promise<Float32Array> {
  const session = await (opening ??= open());
  const { products } = await session.run({
    rows: byteTensor(rows, [rows.length / width, width]),
    queries: byteTensor(queries, [queries.length / width, width]),
  });
  return products!.data as Float32Array;
}

/** Gives a function that compares many vectors with all of `fixed` at once, to within a byte's precision. */
export function cosinesWith(fixed: Float32Array[]): (vectors: Float32Array[]) => Promise<Float32Array[]> {
  const pack = (vectors: Float32Array[]) => {
    const rows = vectors.map(toBytes);
    return {
      bytes: Buffer.concat(rows.map(toOffsetBytes)),
      lengths: rows.map((row) => Math.sqrt(dot(row, row))),
    };
  };
  const columns = pack(fixed);
  return async (vectors) => {
    const rows = pack(vectors);
    const products = await dotProducts(rows.bytes, columns.bytes, fixed[0]!.length);
    return rows.lengths.map((length, row) =>
      products
        .subarray(row * fixed.length, (row + 1) * fixed.length)
        .map((product, n) => product / (length * columns.lengths[n]!)),
    );
  };
}
