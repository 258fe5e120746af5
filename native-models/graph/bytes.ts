import type { Graph, Value } from './graph.ts';

// For values that a graph itself rounds to bytes as it runs.

/** The largest byte on either side of zero. */
export const TOP = 127;

/** A constant at full precision, whatever the graph's. */
export const full = (graph: Graph, values: number[], dims: number[] = []): Value =>
  graph.constant(Float32Array.from(values), dims);

/** The size of one step of a byte that spans each row of `magnitudes`. */
export function stepOf(graph: Graph, magnitudes: Value): Value {
  const largest = graph.op('Max', [graph.op('ReduceMax', [magnitudes], { axes: [-1] }), full(graph, [1e-9])]);
  return graph.op('Mul', [largest, full(graph, [1 / TOP])]);
}

export const inSteps = (graph: Graph, x: Value, step: Value): Value =>
  graph.op('Mul', [x, graph.op('Reciprocal', [step])]);

/** Rounds, and turns what is out of range into the nearest byte. */
export const toBytes = (graph: Graph, x: Value, zero: Int8Array | Uint8Array, step = 1): Value =>
  graph.op('QuantizeLinear', [x, full(graph, [step]), graph.constant(zero, [])]);
