// Prints how far off are sums that overflow on x86 processors without VNNI: with whole bytes, and as Rushes does them.
import { cosinesWith } from '../../../native-models/dot-products.ts';
import { Graph, type Value } from '../../../native-models/graph/graph.ts';
import { Layers } from '../../../native-models/graph/layers.ts';
import type { Weights } from '../../../native-models/graph/safetensors.ts';
import { floatsOf, floatTensor, onCpu, openSession } from '../../../native-models/runtime.ts';

const LENGTH = 128;
const SIGNS = [-1, 0, 1];
/** Each output repeats one of the ways to give four neighbours their signs. */
const patterns = Array.from({ length: SIGNS.length ** 4 }, (_, output) =>
  Array.from({ length: LENGTH }, (_, n) => SIGNS[Math.floor(output / 3 ** (n % 4)) % 3]!),
);

async function worstError(product: (graph: Graph, input: Value) => Value): Promise<number> {
  const graph = new Graph('int8');
  graph.output('sums', product(graph, graph.input('ones', 'Float32Array', ['tokens', LENGTH])));
  const session = await openSession(graph.encode(), onCpu(1));
  const errors: number[] = [];
  // The runtime has other code for a single row.
  for (const tokens of [1, 8]) {
    const ones = floatTensor(new Float32Array(tokens * LENGTH).fill(1), [tokens, LENGTH]);
    for (const [n, sum] of floatsOf((await session.run({ ones })).sums).entries())
      errors.push(Math.abs(sum - patterns[n % patterns.length]!.reduce((a, b) => a + b)) / LENGTH);
  }
  return Math.max(...errors);
}

const largest = new Float32Array(LENGTH).fill(1);
console.log(
  JSON.stringify({
    wholeBytes: await worstError((graph, input) => {
      const columns = [...largest.keys()].flatMap((n) => patterns.map((pattern) => 127 * pattern[n]!));
      const weights = graph.constant(Int8Array.from(columns), [LENGTH, patterns.length]);
      return graph.op('com.microsoft.DynamicQuantizeMatMul', [input, weights, graph.scalar(1 / 127)]);
    }),
    layer: await worstError((graph, input) => {
      const matrix = { data: Float32Array.from(patterns.flat()), shape: [patterns.length, LENGTH] };
      return new Layers(graph, {} as Weights, 0).linear(input, { matrix });
    }),
    cosine: (await cosinesWith([largest])([largest]))[0]![0],
  }),
);
