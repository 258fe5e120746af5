import {
  byteTensor,
  floatsOf,
  floatTensor,
  onCpu,
  openSession,
  QUERY_THREADS,
  type Session,
} from './runtime.ts';
import { dot, type PackedVectors, packVectors, toBytes, toBytesUpTo } from './vectors.ts';

/** Processors without VNNI add two products in sixteen bits, which is exact only up to this. */
const LARGEST_QUERY_BYTE = 63;

let opening: Promise<Session> | undefined;

async function open(): Promise<Session> {
  const { Graph } = await import('./graph/graph.ts');
  const graph = new Graph('int8');
  const rows = graph.input('rows', 'Uint8Array', ['count', 'width']);
  const columns = graph.input('columns', 'Int8Array', ['width', 'asked']);
  const products = graph.cast(
    graph.op('MatMulInteger', [rows, columns, graph.constant(Uint8Array.of(128), [])]),
  );
  const byRow = graph.op('Mul', [products, graph.input('rowScales', 'Float32Array', ['count', 1])]);
  graph.output('cosines', graph.op('Mul', [byRow, graph.input('columnScales', 'Float32Array', ['asked'])]));
  return openSession(graph.encode(), onCpu(QUERY_THREADS));
}

/** Gives a function from packed vectors to their cosines with each of `queries`, row by row, to within a byte's precision. */
export function scannerFor(queries: Float32Array[]): (rows: PackedVectors) => Promise<Float32Array> {
  const width = queries[0]!.length;
  const bytes = queries.map((query) => toBytesUpTo(LARGEST_QUERY_BYTE, query));
  const turned = new Int8Array(width * bytes.length).map(
    (_, n) => bytes[n % bytes.length]![Math.floor(n / bytes.length)]!,
  );
  const columns = byteTensor(turned, [width, bytes.length]);
  const columnScales = floatTensor(
    Float32Array.from(bytes, (query) => 1 / Math.sqrt(dot(query, query) || 1)),
    [bytes.length],
  );
  return async ({ vectors, scales }) => {
    const session = await (opening ??= open());
    const { cosines } = await session.run({
      rows: byteTensor(vectors, [scales.length, width]),
      rowScales: floatTensor(scales, [scales.length, 1]),
      columns,
      columnScales,
    });
    return floatsOf(cosines);
  };
}

/** Gives a function that compares many vectors with all of `fixed` at once. */
export function cosinesWith(fixed: Float32Array[]): (vectors: Float32Array[]) => Promise<Float32Array[]> {
  const scan = scannerFor(fixed);
  return async (vectors) => {
    const cosines = await scan(packVectors(vectors.map(toBytes)));
    return vectors.map((_, row) => cosines.subarray(row * fixed.length, (row + 1) * fixed.length));
  };
}
