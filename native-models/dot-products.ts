import { byteTensor, floatsOf, floatTensor, lazySession } from './runtime.ts';
import { inverseLengthOf, toBytes, toBytesUpTo } from './vectors.ts';

/** Processors without VNNI add two products in sixteen bits, which is exact only up to this. */
export const QUERY_BYTE = 63;

/** One or more vectors to compare rows with. */
export interface Query {
  /** Each vector is a column. */
  bytes: Int8Array;
  /** One over each vector's length. */
  scales: Float32Array;
}

export function toQuery(vectors: Float32Array[]): Query {
  const columns = vectors.map((vector) => toBytesUpTo(QUERY_BYTE, vector));
  const bytes = new Int8Array(columns.length * columns[0]!.length);
  for (const [n, column] of columns.entries())
    for (let k = 0; k < column.length; k++) bytes[k * columns.length + n] = column[k]!;
  return { bytes, scales: Float32Array.from(columns, inverseLengthOf) };
}

const scanner = lazySession((graph) => {
  const signed = graph.cast(graph.input('rows', 'Int8Array', ['count', 'width']), 'Int32Array');
  const rows = graph.cast(graph.add(signed, graph.constant(Int32Array.of(128), [])), 'Uint8Array');
  const columns = graph.input('columns', 'Int8Array', ['width', 'asked']);
  const products = graph.cast(
    graph.op('MatMulInteger', [rows, columns, graph.constant(Uint8Array.of(128), [])]),
  );
  const byRow = graph.op('Mul', [products, graph.input('rowScales', 'Float32Array', ['count', 1])]);
  graph.output('cosines', graph.op('Mul', [byRow, graph.input('columnScales', 'Float32Array', ['asked'])]));
});

/** Gives a function that compares many vectors with all of `fixed` at once, to within a byte's precision. */
export function cosinesWith(fixed: Float32Array[]): (vectors: Float32Array[]) => Promise<Float32Array[]> {
  const query = toQuery(fixed);
  const width = fixed[0]!.length;
  return async (vectors) => {
    const [rows, scales] = [new Int8Array(vectors.length * width), new Float32Array(vectors.length)];
    for (const [row, bytes] of vectors.map(toBytes).entries()) {
      rows.set(bytes, row * width);
      scales[row] = inverseLengthOf(bytes);
    }
    const { cosines } = await (
      await scanner()
    ).run({
      rows: byteTensor(rows, [vectors.length, width]),
      rowScales: floatTensor(scales, [vectors.length, 1]),
      columns: byteTensor(query.bytes, [width, fixed.length]),
      columnScales: floatTensor(query.scales, [fixed.length]),
    });
    return vectors.map((_, row) => floatsOf(cosines).subarray(row * fixed.length, (row + 1) * fixed.length));
  };
}
