import type { Graph } from './graph.ts';
import { Layers } from './layers.ts';
import type { Weights } from './safetensors.ts';
import { type BlockLayout, feedForward, transformerStack } from './transformer.ts';

const SHAPE = { width: 768, heads: 12, depth: 12 };
const PATCH = 16;
const PATCHES_A_SIDE = 14;
const NORM_EPSILON = 1e-6;

const LAYOUT: BlockLayout = {
  attentionNorm: 'layer_norm1',
  queryKeyValue: ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
  attentionOutput: 'self_attn.out_proj',
  feedForwardNorm: 'layer_norm2',
  widen: 'mlp.fc1',
  narrow: 'mlp.fc2',
  activation: 'gelu-tanh',
};

/** From `pixels`, the RGB bytes of `batch` pictures one under another, to the `embedding` of each. */
export function pictureEncoder(graph: Graph, weights: Weights, batch: number): void {
  const layers = new Layers(graph, weights, NORM_EPSILON);
  const side = PATCH * PATCHES_A_SIDE;
  const pixels = graph.cast(graph.input('pixels', 'Uint8Array', [batch * side, side, 3]));
  const centred = graph.add(graph.op('Mul', [pixels, graph.scalar(2 / 255)]), graph.scalar(-1));
  const grid = graph.reshape(centred, batch * PATCHES_A_SIDE, PATCH, PATCHES_A_SIDE, PATCH, 3);
  const patches = graph.reshape(graph.transpose(grid, 0, 2, 4, 1, 3), batch, PATCHES_A_SIDE ** 2, -1);
  const embedded = graph.add(
    layers.exactLinear(patches, layers.projection('vision_model.embeddings.patch_embedding')),
    layers.parameter('vision_model.embeddings.position_embedding.weight'),
  );
  const encoded = transformerStack(layers, embedded, 'vision_model.encoder.layers', LAYOUT, SHAPE);
  const tokens = layers.norm(encoded, 'vision_model.post_layernorm');

  // One learnt query pools the patches. Its three projections are stored as one matrix.
  const head = 'vision_model.head.';
  const { width, heads } = SHAPE;
  const [matrices, biases] = ['weight', 'bias'].map(
    (part) => weights.get(`${head}attention.in_proj_${part}`).data,
  );
  const part = (n: number) => ({
    matrix: { data: matrices!.subarray(n * width * width, (n + 1) * width * width), shape: [width, width] },
    bias: biases!.subarray(n * width, (n + 1) * width),
  });
  const probe = layers.exactLinear(layers.parameter(`${head}probe`), part(0));
  const attended = layers.attend(
    probe,
    layers.linear(tokens, part(1)),
    layers.linear(tokens, part(2)),
    heads,
    width,
  );
  const pooled = layers.exactLinear(attended, layers.projection(`${head}attention.out_proj`));
  graph.output(
    'embedding',
    graph.add(pooled, feedForward(layers, layers.norm(pooled, `${head}layernorm`), head, LAYOUT)),
  );
}

/** From `ids`, one text's tokens padded to full length, to its `embedding`. */
export function captionEncoder(graph: Graph, weights: Weights): void {
  const layers = new Layers(graph, weights, NORM_EPSILON);
  const positions = weights.get('text_model.embeddings.position_embedding.weight');
  const length = positions.shape[0]!;
  const ids = graph.input('ids', 'Int32Array', [1, length]);
  const embedded = graph.add(
    layers.lookUp('text_model.embeddings.token_embedding.weight', ids),
    graph.weight(positions),
  );
  const encoded = transformerStack(layers, embedded, 'text_model.encoder.layers', LAYOUT, SHAPE);
  const last = layers.norm(graph.slice(encoded, 1, length - 1, length), 'text_model.final_layer_norm');
  graph.output('embedding', layers.exactLinear(last, layers.projection('text_model.head')));
}
