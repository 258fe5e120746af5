import { inSteps, stepOf, toBytes } from './bytes.ts';
import type { Graph, Value } from './graph.ts';

/** Queries are taken in this many parts, so that their scores stay in the processor's cache. */
export const QUERY_PARTS = 4;
/** Keys and values take only half of a byte's range, since processors without VNNI overflow with more. */
const COARSENESS = 127 / 63;
const WEIGHT_STEP = 1 / 255;

/** From [1, tokens, width] to bytes of [heads, width of a head, tokens], with each channel's step and mean. */
function aboutMean(graph: Graph, x: Value, heads: number, width: number) {
  const rows = graph.reshape(graph.transpose(x, 0, 2, 1), heads, width / heads, -1);
  const means = graph.op('ReduceMean', [rows], { axes: [-1] });
  const centred = graph.op('Sub', [rows, means]);
  const steps = stepOf(graph, graph.op('Abs', [centred]));
  return {
    bytes: toBytes(graph, inSteps(graph, centred, steps), Int8Array.of(0), COARSENESS),
    steps: graph.reshape(steps, width),
    means: graph.reshape(means, width),
  };
}

/**
 * Self-attention over a long sequence with both products in bytes, which takes half the time. The number of
 * tokens is a multiple of `QUERY_PARTS`. Values are taken about their mean, so weights that are too small for a
 * byte count as evenly spread, and not as nothing.
 */
export function attendInBytes(
  graph: Graph,
  [queries, keys, values]: Value[],
  heads: number,
  width: number,
): Value {
  const [key, value] = [aboutMean(graph, keys!, heads, width), aboutMean(graph, values!, heads, width)];
  const [keyScale, weightScale, valueScale] = [
    COARSENESS / Math.sqrt(width / heads),
    WEIGHT_STEP,
    COARSENESS,
  ].map((scale) => graph.scalar(scale));
  const attend = (part: Value, keyBytes: Value, valueBytes: Value) => {
    const weights = graph.op('Softmax', [
      graph.op('com.microsoft.DynamicQuantizeMatMul', [part, keyBytes, keyScale!]),
    ]);
    const largest = graph.op('ReduceMax', [weights], { axes: [-1] });
    const bytes = toBytes(graph, inSteps(graph, weights, largest), Uint8Array.of(0), WEIGHT_STEP);
    const mixed = graph.op('com.microsoft.MatMulIntegerToFloat', [
      bytes,
      valueBytes,
      weightScale!,
      valueScale!,
    ]);
    return graph.op('Mul', [mixed, largest]);
  };

  const scaled = graph.reshape(graph.op('Mul', [queries!, key.steps]), -1, heads, width / heads);
  const byHead = graph.mapSlices(
    [graph.transpose(scaled, 1, 0, 2), key.bytes, graph.transpose(value.bytes, 0, 2, 1)],
    ([ofHead, keyBytes, valueBytes]) => {
      const parts = graph.reshape(ofHead!, QUERY_PARTS, -1, width / heads);
      return graph.mapSlices([parts], ([part]) => attend(part!, keyBytes!, valueBytes!));
    },
  );
  const mixed = graph.reshape(graph.transpose(byHead, 1, 2, 0, 3), 1, -1, width);
  return graph.add(graph.op('Mul', [mixed, value.steps]), value.means);
}
