// Prints sums that overflow on x86 processors without VNNI: as the runtime gives them, and as Rushes does.
import { cosinesWith } from '../../../native-models/dot-products.ts';
import { Graph } from '../../../native-models/graph/graph.ts';
import {
  floatsOf,
  floatTensor,
  onCpu,
  openSession,
  runtime,
  type Session,
} from '../../../native-models/runtime.ts';

const LENGTH = 128;
const graph = new Graph('int8');
const weights = graph.constant(new Int8Array(LENGTH ** 2).fill(127), [LENGTH, LENGTH]);
const input = graph.input('ones', 'Float32Array', [8, LENGTH]);
graph.output(
  'sums',
  graph.op('com.microsoft.DynamicQuantizeMatMul', [input, weights, graph.scalar(1 / 127)]),
);

const ones = floatTensor(new Float32Array(8 * LENGTH).fill(1), [8, LENGTH]);
const sumBy = async (session: Session) => floatsOf((await session.run({ ones })).sums)[0];
const largest = new Float32Array(LENGTH).fill(1);

console.log(
  JSON.stringify({
    unguarded: await sumBy(await runtime().InferenceSession.create(graph.encode(), { intraOpNumThreads: 1 })),
    guarded: await sumBy(await openSession(graph.encode(), onCpu(1))),
    cosine: (await cosinesWith([largest])([largest]))[0]![0],
  }),
);
