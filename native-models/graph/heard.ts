import type { Graph, Value } from './graph.ts';
import type { Layers } from './layers.ts';

// At every step, Whisper's decoder reads all that the encoder heard, and that reading is most of its time.
// So keys and values are kept at one byte each, about their mean over the frames.

/** The largest byte on either side of a product. Processors without VNNI overflow with a larger unsigned one. */
const TOP = 127;

const full = (graph: Graph, values: number[], dims: number[] = []) =>
  graph.constant(Float32Array.from(values), dims);

/** The size of one step of a byte that spans `magnitudes` along `axis`. */
function stepOf(graph: Graph, magnitudes: Value, axis: number): Value {
  const largest = graph.op('Max', [
    graph.op('ReduceMax', [magnitudes], { axes: [axis] }),
    full(graph, [1e-9]),
  ]);
  return graph.op('Mul', [largest, full(graph, [1 / TOP])]);
}

const inSteps = (graph: Graph, x: Value, step: Value) => graph.op('Mul', [x, graph.op('Reciprocal', [step])]);

/** Rounds, and turns what is out of range into the nearest byte. */
const toBytes = (graph: Graph, x: Value, zero: Int8Array | Uint8Array) =>
  graph.op('QuantizeLinear', [x, full(graph, [1]), graph.constant(zero, [])]);

/** Makes the encoder give what decoder layer `n` attends to, for each layer's prefix. */
export function outputHeard(layers: Layers, heard: Value, prefixes: string[], heads: number): void {
  const { graph } = layers;
  const mean = graph.op('ReduceMean', [heard], { axes: [1] });
  const centred = graph.op('Sub', [heard, mean]);
  for (const [n, prefix] of prefixes.entries()) {
    const [keys, values] = ['k', 'v'].map((part) => layers.projection(`${prefix}encoder_attn.${part}_proj`));
    // What all keys share moves every score alike, so only the values' mean is needed.
    graph.output(`meanValues${n}`, layers.splitHeads(layers.exactLinear(mean, values!), heads));
    for (const [name, { matrix }, order] of [
      ['Keys', keys!, [0, 2, 3, 1]],
      ['Values', values!, [0, 2, 1, 3]],
    ] as const) {
      const x = graph.cast(layers.linear(centred, { matrix }), 'Float32Array');
      const step = stepOf(graph, graph.op('Abs', [x]), 1);
      const bytes = graph.reshape(toBytes(graph, inSteps(graph, x, step), Int8Array.of(0)), 0, 0, heads, -1);
      graph.output(`stepOf${name}${n}`, layers.splitHeads(step, heads));
      graph.output(`heard${name}${n}`, graph.transpose(bytes, ...order), 'Int8Array');
    }
  }
}

/**
 * A row times a matrix of bytes, for each window and head. The row comes as two `parts` of seven bits that sum to it
 * by `shares`. They are multiplied one at a time, since the runtime streams a matrix unpacked only for a single row.
 */
function product(graph: Graph, parts: Value, shares: [number, number], step: Value, matrix: Value): Value {
  const rows = graph.op('Unsqueeze', [toBytes(graph, parts, Uint8Array.of(0)), graph.integers(3)]);
  const products = graph.op('MatMulInteger', [rows, graph.op('Unsqueeze', [matrix, graph.integers(2)])]);
  const factors = graph.op('Mul', [step, full(graph, shares, [2])]);
  return graph.op('MatMul', [factors, graph.reshape(graph.cast(products), 0, 0, 2, -1)]);
}

/** Attention of one token of each window over what `outputHeard` gave for layer `n`. Also gives its weights. */
export function attendToHeard(graph: Graph, queries: Value, n: number, heads: number, headWidth: number) {
  const input = (name: string, type: 'Int8Array' | 'Float32Array', ...lengths: (number | string)[]) =>
    graph.input(`${name}${n}`, type, ['windows', heads, ...lengths]);
  const byChannel = (name: string) => input(name, 'Float32Array', 1, headWidth);

  const query = graph.op('Mul', [graph.reshape(queries, 0, heads, 1, headWidth), byChannel('stepOfKeys')]);
  const queryStep = stepOf(graph, graph.op('Abs', [query]), -1);
  const bothSigns = graph.op('Mul', [inSteps(graph, query, queryStep), full(graph, [1, -1], [2, 1])]);
  const scale = headWidth ** -0.5;
  const keys = input('heardKeys', 'Int8Array', headWidth, 'frames');
  const weights = graph.op('Softmax', [product(graph, bothSigns, [scale, -scale], queryStep, keys)]);

  const weightStep = stepOf(graph, weights, -1);
  const stepped = inSteps(graph, weights, weightStep);
  const coarse = graph.op('Floor', [stepped]);
  const fine = graph.op('Mul', [graph.op('Sub', [stepped, coarse]), full(graph, [TOP])]);
  const values = input('heardValues', 'Int8Array', 'frames', headWidth);
  const mixed = product(
    graph,
    graph.op('Concat', [coarse, fine], { axis: 2 }),
    [1, 1 / TOP],
    weightStep,
    values,
  );
  const result = graph.add(graph.op('Mul', [mixed, byChannel('stepOfValues')]), byChannel('meanValues'));
  return { result: graph.reshape(result, 0, 1, -1), weights };
}
