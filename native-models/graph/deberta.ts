import { type BertConfig, BERT_LAYOUT } from './bert.ts';
import type { Graph, Value } from './graph.ts';
import { Layers } from './layers.ts';
import type { Weights } from './safetensors.ts';
import { type BlockLayout, transformerBlock } from './transformer.ts';

const LAYOUT: BlockLayout = {
  ...BERT_LAYOUT,
  queryKeyValue: ['attention.self.query_proj', 'attention.self.key_proj', 'attention.self.value_proj'],
  unevenTokens: true,
};

/**
 * DeBERTa-v3 with a classifier, whose `result` is a logit for each class. It has no absolute positions: each
 * score of attention adds a token's query against the key of a distance, and its key against the distance's
 * query. `distances` holds the table's row for each distance in the text, and `pairs[i, j]` which of those
 * lies between tokens i and j.
 */
export function debertaClassifier(graph: Graph, weights: Weights, config: BertConfig): void {
  const layers = new Layers(graph, weights, config.layer_norm_eps);
  const { hidden_size: width, num_attention_heads: heads, num_hidden_layers: depth } = config;
  const ids = graph.input('ids', 'Int32Array', [1, 'tokens']);
  const distances = graph.input('distances', 'Int32Array', ['distances']);
  const pairs = graph.op('Expand', [
    graph.input('pairs', 'Int32Array', ['tokens', 'tokens']),
    graph.integers(1, heads, 1, 1),
  ]);
  const swap = (x: Value) => graph.transpose(x, 0, 1, 3, 2);
  const swappedPairs = swap(pairs);
  const table = graph.reshape(
    layers.norm(layers.parameter('deberta.encoder.rel_embeddings.weight'), 'deberta.encoder.LayerNorm'),
    1,
    -1,
    width,
  );

  function attention(prefix: string, ...unsplit: Value[]): Value {
    const [queries, keys, values] = unsplit.map((x) => layers.splitHeads(x, heads)) as [Value, Value, Value];
    // The table's projections are constant, so the runtime works them out once, as it loads the graph.
    const [ofQueries, ofKeys] = LAYOUT.queryKeyValue.slice(0, 2).map((name) => {
      const projected = layers.splitHeads(layers.exactLinear(table, layers.projection(prefix + name)), heads);
      return swap(graph.op('Gather', [projected, distances], { axis: 2 }));
    }) as [Value, Value];
    const byDistance = (tokens: Value, columns: Value, which: Value) =>
      graph.op('GatherElements', [graph.op('MatMul', [tokens, columns]), which], { axis: 3 });
    const scores = graph.add(
      graph.op('MatMul', [queries, swap(keys)]),
      graph.add(byDistance(queries, ofKeys, pairs), swap(byDistance(keys, ofQueries, swappedPairs))),
    );
    const shares = graph.op('Softmax', [
      graph.op('Mul', [scores, graph.scalar(((3 * width) / heads) ** -0.5)]),
    ]);
    return graph.reshape(graph.transpose(graph.op('MatMul', [shares, values]), 0, 2, 1, 3), 0, 0, -1);
  }

  let x = layers.norm(
    layers.lookUp('deberta.embeddings.word_embeddings.weight', ids),
    'deberta.embeddings.LayerNorm',
  );
  for (let n = 0; n < depth; n++) {
    const prefix = `deberta.encoder.layer.${n}.`;
    const attend = (...unsplit: Value[]) => attention(prefix, ...unsplit);
    x = transformerBlock(layers, x, prefix, LAYOUT, { width, heads, depth }, { attend });
  }
  const pooled = layers.exactLinear(graph.slice(x, 1, 0, 1), layers.projection('pooler.dense'));
  graph.output(
    'result',
    layers.exactLinear(layers.activate(pooled, 'gelu'), layers.projection('classifier')),
  );
}
