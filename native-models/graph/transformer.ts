import type { Value } from './graph.ts';
import type { Activation, Layers, Projection } from './layers.ts';

/** How one family of models names and orders the parts of a transformer block. */
export interface BlockLayout {
  attentionNorm: string;
  queryKeyValue: [string, string, string];
  attentionOutput: string;
  feedForwardNorm: string;
  widen: string;
  narrow: string;
  activation: Activation;
  /** BERT normalises after each residual sum; later models, before each branch. */
  normAfter?: true;
  /** Its tokens differ much in size even after normalising. */
  unevenTokens?: true;
}

export interface StackShape {
  width: number;
  heads: number;
  depth: number;
}

export interface BlockOverrides {
  /** Replaces plain self-attention. */
  attend?: (queries: Value, keys: Value, values: Value) => Value;
  /** Runs between attention and the feed-forward layers. */
  between?: (x: Value) => Value;
  /** The one token that is wanted of the result. In a stack, that spares most of the last block. */
  only?: number;
}

const fromNormalised = (layers: Layers, x: Value, projection: Projection, { unevenTokens }: BlockLayout) =>
  unevenTokens
    ? layers.linearByToken(x, projection, layers.graph.op('Abs', [x]))
    : layers.linear(x, projection);

export function feedForward(layers: Layers, x: Value, prefix: string, layout: BlockLayout): Value {
  const wide = fromNormalised(layers, x, layers.projection(prefix + layout.widen), layout);
  return layers.linearByToken(
    layers.activate(wide, layout.activation),
    layers.projection(prefix + layout.narrow),
  );
}

/** The block that every model here is a stack of. `prefix` starts the names of its weights. */
export function transformerBlock(
  layers: Layers,
  input: Value,
  prefix: string,
  layout: BlockLayout,
  { width, heads }: StackShape,
  {
    attend = (q, k, v) => layers.attend(q, k, v, heads, width),
    between = (x) => x,
    only,
  }: BlockOverrides = {},
): Value {
  const { graph } = layers;
  const wanted = (x: Value) => (only === undefined ? x : graph.slice(x, 1, only, only + 1));
  const residual = (x: Value, kept: Value, norm: string, branch: (x: Value) => Value) =>
    layout.normAfter
      ? layers.norm(graph.add(kept, branch(x)), prefix + norm)
      : graph.add(kept, branch(layers.norm(x, prefix + norm)));

  const attended = residual(input, wanted(input), layout.attentionNorm, (x) => {
    const projection = layers.projection(...layout.queryKeyValue.map((name) => prefix + name));
    const fused = fromNormalised(layers, x, projection, layout);
    const [queries, keys, values] = graph.opWithResults(3, 'Split', [fused], { axis: -1 });
    return layers.linear(
      attend(wanted(queries!), keys!, values!),
      layers.projection(prefix + layout.attentionOutput),
    );
  });
  const middle = between(attended);
  return residual(middle, middle, layout.feedForwardNorm, (x) => feedForward(layers, x, prefix, layout));
}

export function transformerStack(
  layers: Layers,
  input: Value,
  prefix: string,
  layout: BlockLayout,
  shape: StackShape,
  { only, ...overrides }: BlockOverrides = {},
): Value {
  let x = input;
  for (let n = 0; n < shape.depth; n++)
    x = transformerBlock(
      layers,
      x,
      `${prefix}.${n}.`,
      layout,
      shape,
      n === shape.depth - 1 ? { ...overrides, only } : overrides,
    );
  return x;
}
