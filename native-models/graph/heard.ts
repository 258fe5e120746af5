import { full, inSteps, stepOf, toBytes, TOP } from './bytes.ts';
import type { Graph, Value } from './graph.ts';
import type { Layers } from './layers.ts';

// At every step, Whisper's decoder reads all that the encoder heard, and that reading is most of its time.
// So keys and values are kept at one byte each, about their mean over the frames.

/** Makes the encoder give what decoder layer `n` attends to, for each layer's prefix. */
export function outputHeard(layers: Layers, heard: Value, prefixes: string[], heads: number): void {
  const { graph } = layers;
  const mean = graph.op('ReduceMean', [heard], { axes: [1] });
  const centred = graph.op('Sub', [heard, mean]);
  for (const [n, prefix] of prefixes.entries()) {
    const [keys, values] = ['k', 'v'].map((part) => layers.projection(`${prefix}encoder_attn.${part}_proj`));
    // What all keys share moves every score alike, so only the values' mean is needed.
    graph.output(`meanValues${n}`, layers.splitHeads(layers.exactLinear(mean, values!), heads));
    for (const [name, { matrix }] of [
      ['Keys', keys!],
      ['Values', values!],
    ] as const) {
      const x = graph.transpose(graph.cast(layers.linear(centred, { matrix }), 'Float32Array'), 0, 2, 1);
      const rows = graph.reshape(x, 1, heads, matrix.shape[0]! / heads, -1);
      const step = stepOf(graph, graph.op('Abs', [rows]));
      const bytes = toBytes(graph, inSteps(graph, rows, step), Int8Array.of(0));
      graph.output(`stepOf${name}${n}`, graph.transpose(step, 0, 1, 3, 2));
      graph.output(
        `heard${name}${n}`,
        name === 'Keys' ? bytes : graph.transpose(bytes, 0, 1, 3, 2),
        'Int8Array',
      );
    }
  }
}

/**
 * A row times a matrix of bytes, for each window and head. The row comes as two `parts` that sum to it by `shares`.
 * They have seven bits, since processors without VNNI overflow with more, and
 * are multiplied one at a time, since the runtime streams a matrix unpacked only for a single row.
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
  const queryStep = stepOf(graph, graph.op('Abs', [query]));
  const bothSigns = graph.op('Mul', [inSteps(graph, query, queryStep), full(graph, [1, -1], [2, 1])]);
  const scale = headWidth ** -0.5;
  const keys = input('heardKeys', 'Int8Array', headWidth, 'frames');
  const weights = graph.op('Softmax', [product(graph, bothSigns, [scale, -scale], queryStep, keys)]);

  const weightStep = stepOf(graph, weights);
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
