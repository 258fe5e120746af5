import { byteTensor, floatsOf, floatTensor, lazySession } from './runtime.ts';
import { dot, type PackedVectors, packVectors, toBytes, toBytesUpTo } from './vectors.ts';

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
  return { bytes, scales: Float32Array.from(columns, (column) => 1 / Math.sqrt(dot(column, column) || 1)) };
}

const scanner = lazySession((graph) => {
  const rows = graph.input('rows', 'Uint8Array', ['count', 'width']);
  const columns = graph.input('columns', 'Int8Array', ['width', 'asked']);
  const products = graph.cast(
    graph.op('MatMulInteger', [rows, columns, graph.constant(Uint8Array.of(128), [])]),
  );
  const byRow = graph.op('Mul', [products, graph.input('rowScales', 'Float32Array', ['count', 1])]);
  graph.output('cosines', graph.op('Mul', [byRow, graph.input('columnScales', 'Float32Array', ['asked'])]));
});

/** Each row's cosine with each of the query's vectors, row by row, to within a byte's precision. */
export async function scanRows({ vectors, scales }: PackedVectors, query: Query): Promise<Float32Array> {
  const width = query.bytes.length / query.scales.length;
  const { cosines } = await (
    await scanner()
  ).run({
    rows: byteTensor(vectors, [scales.length, width]),
    rowScales: floatTensor(scales, [scales.length, 1]),
    columns: byteTensor(query.bytes, [width, query.scales.length]),
    columnScales: floatTensor(query.scales, [query.scales.length]),
  });
  return floatsOf(cosines);
}

/** Gives a function that compares many vectors with all of `fixed` at once. */
export function cosinesWith(fixed: Float32Array[]): (vectors: Float32Array[]) => Promise<Float32Array[]> {
  const query = toQuery(fixed);
  return async (vectors) => {
    const cosines = await scanRows(packVectors(vectors.map(toBytes)), query);
    return vectors.map((_, row) => cosines.subarray(row * fixed.length, (row + 1) * fixed.length));
  };
}
