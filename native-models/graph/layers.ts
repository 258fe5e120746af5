import type { Graph, Value } from './graph.ts';
import type { Weight, Weights } from './safetensors.ts';

/** A matrix with one row for each output, and what is added to its product. */
export interface Projection {
  matrix: Weight;
  bias?: Float32Array;
}

export type Activation = 'gelu' | 'gelu-tanh';

/** The matrix turned to one column for each output, each output multiplied by its factor. */
function transposeInto<Target extends Float32Array | Int8Array>(
  target: Target,
  { data, shape }: Weight,
  factors?: Float32Array,
): Target {
  const rows = shape[0]!;
  const columns = data.length / rows;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = data[row * columns + column]!;
      target[column * rows + row] = factors ? Math.round(value * factors[row]!) : value;
    }
  }
  return target;
}

/**
 * The largest weight of each row, or sum of a pair. Processors without VNNI add the products of each two neighbours
 * in sixteen bits, which overflow without a word unless that sum fits in a byte too.
 */
function largestOfEachRow({ data, shape }: Weight): Float32Array {
  const columns = data.length / shape[0]!;
  return new Float32Array(shape[0]!).map((_, row) => {
    let largest = 1e-12;
    for (let n = row * columns; n < (row + 1) * columns; n += 2) {
      const [first, second] = [data[n]!, data[n + 1]!];
      largest = Math.max(largest, Math.abs(first), Math.abs(second), Math.abs(first + second));
    }
    return largest;
  });
}

/** The layers that transformers are made of, each written in the way that is fastest at the graph's precision. */
export class Layers {
  readonly graph: Graph;
  readonly weights: Weights;
  readonly #epsilon: number;

  constructor(graph: Graph, weights: Weights, normEpsilon: number) {
    this.graph = graph;
    this.weights = weights;
    this.#epsilon = normEpsilon;
  }

  get #forCpu(): boolean {
    return this.graph.precision === 'int8';
  }

  /** The named layers as one, their outputs side by side. */
  projection(...names: string[]): Projection {
    const parts = names.map((name) => this.weights.get(`${name}.weight`));
    const rows = parts[0]!.shape[0]!;
    const data = new Float32Array(parts[0]!.data.length * parts.length);
    const bias = new Float32Array(rows * parts.length);
    for (const [n, name] of names.entries()) {
      data.set(parts[n]!.data, n * parts[n]!.data.length);
      if (this.weights.has(`${name}.bias`)) bias.set(this.weights.get(`${name}.bias`).data, n * rows);
    }
    return { matrix: { data, shape: [bias.length, data.length / bias.length] }, bias };
  }

  /** In floating point whatever the precision: for small layers whose errors would reach the result whole. */
  exactLinear(x: Value, { matrix, bias }: Projection): Value {
    const { graph } = this;
    const data = transposeInto(new Float32Array(matrix.data.length), matrix);
    const product = graph.op('MatMul', [x, graph.weight({ data, shape: matrix.shape.toReversed() })]);
    return bias ? graph.add(product, graph.weight({ data: bias, shape: [bias.length] })) : product;
  }

  linear(x: Value, projection: Projection): Value {
    if (!this.#forCpu) return this.exactLinear(x, projection);
    const { graph } = this;
    const { matrix, bias } = projection;
    const largest = largestOfEachRow(matrix);
    const factors = largest.map((value) => 127 / value);
    const steps = largest.map((value) => value / 127);
    return graph.op('com.microsoft.DynamicQuantizeMatMul', [
      x,
      graph.constant(
        transposeInto(new Int8Array(matrix.data.length), matrix, factors),
        matrix.shape.toReversed(),
      ),
      graph.constant(steps, [steps.length]),
      ...(bias ? ['', graph.constant(bias, [bias.length])] : []),
    ]);
  }

  /**
   * The int8 product takes one scale for its whole input. After an activation a few tokens are hundreds of times larger
   * than the rest, so each is first brought to its own scale. Values that can be far under zero need their `sizes`.
   */
  linearByToken(x: Value, { matrix, bias }: Projection, sizes = x): Value {
    if (!this.#forCpu) return this.exactLinear(x, { matrix, bias });
    const { graph } = this;
    const largest = graph.op('Max', [graph.op('ReduceMax', [sizes], { axes: [-1] }), graph.scalar(0.2)]);
    const scaled = graph.op('Mul', [x, graph.op('Reciprocal', [largest])]);
    const product = graph.op('Mul', [this.linear(scaled, { matrix }), largest]);
    return bias ? graph.add(product, graph.constant(bias, [bias.length])) : product;
  }

  norm(x: Value, name: string): Value {
    const [scale, bias] = ['weight', 'bias'].map((part) => this.parameter(`${name}.${part}`));
    return this.graph.op('LayerNormalization', [x, scale!, bias!], { epsilon: { float: this.#epsilon } });
  }

  parameter(name: string): Value {
    return this.graph.weight(this.weights.get(name));
  }

  /** Rows of a table. It is stored at half precision where the device has that, since a vocabulary can be most of a model. */
  lookUp(name: string, ids: Value): Value {
    const { graph } = this;
    const { data, shape } = this.weights.get(name);
    return graph.cast(
      graph.op('Gather', [
        graph.constant(graph.precision === 'fp32' ? data : new Float16Array(data), shape),
        ids,
      ]),
    );
  }

  activate(x: Value, activation: Activation): Value {
    const { graph } = this;
    if (this.#forCpu) return graph.op(`com.microsoft.${activation === 'gelu' ? 'Gelu' : 'FastGelu'}`, [x]);
    // The two curves differ by less than half precision resolves, and a cube would overflow it.
    const curve = graph.op('Erf', [graph.op('Mul', [x, graph.scalar(Math.SQRT1_2)])]);
    return graph.op('Mul', [graph.op('Mul', [x, graph.scalar(0.5)]), graph.add(curve, graph.scalar(1))]);
  }

  /** From [batch, tokens, width] to [batch, heads, tokens, width of a head]. */
  splitHeads(x: Value, heads: number): Value {
    return this.graph.transpose(this.graph.reshape(x, 0, 0, heads, -1), 0, 2, 1, 3);
  }

  attend(queries: Value, keys: Value, values: Value, heads: number, width: number): Value {
    if (this.#forCpu) {
      return this.graph.op('com.microsoft.MultiHeadAttention', [queries, keys, values], { num_heads: heads });
    }
    const { graph } = this;
    const [q, k, v] = [queries, keys, values].map((x) => this.splitHeads(x, heads));
    const scaled = graph.op('Mul', [q!, graph.scalar((width / heads) ** -0.5)]);
    const weights = graph.op('Softmax', [graph.op('MatMul', [scaled, graph.transpose(k!, 0, 1, 3, 2)])]);
    return graph.reshape(graph.transpose(graph.op('MatMul', [weights, v!]), 0, 2, 1, 3), 0, 0, -1);
  }
}
