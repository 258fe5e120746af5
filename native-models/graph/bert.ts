import type { Graph, Value } from './graph.ts';
import { Layers } from './layers.ts';
import type { Weights } from './safetensors.ts';
import { type BlockLayout, transformerStack } from './transformer.ts';

export interface BertConfig {
  hidden_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  layer_norm_eps: number;
}

export const BERT_LAYOUT: BlockLayout = {
  attentionNorm: 'attention.output.LayerNorm',
  queryKeyValue: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
  attentionOutput: 'attention.output.dense',
  feedForwardNorm: 'output.LayerNorm',
  widen: 'intermediate.dense',
  narrow: 'output.dense',
  activation: 'gelu',
  normAfter: true,
};

/** One text a run, so that there is no padding to mask and no result depends on a neighbour. */
function encode(layers: Layers, prefix: string, config: BertConfig, only?: number): Value {
  const { graph } = layers;
  const tables = { ids: 'word', positions: 'position', segments: 'token_type' };
  const embedded = Object.entries(tables)
    .map(([input, table]) =>
      layers.lookUp(
        `${prefix}embeddings.${table}_embeddings.weight`,
        graph.input(input, 'Int32Array', [1, 'tokens']),
      ),
    )
    .reduce((sum, part) => graph.add(sum, part));
  return transformerStack(
    layers,
    layers.norm(embedded, `${prefix}embeddings.LayerNorm`),
    `${prefix}encoder.layer`,
    BERT_LAYOUT,
    {
      width: config.hidden_size,
      heads: config.num_attention_heads,
      depth: config.num_hidden_layers,
    },
    { only },
  );
}

/** The `result` is the mean of the text's tokens. */
export function sentenceEncoder(graph: Graph, weights: Weights, config: BertConfig): void {
  const tokens = encode(new Layers(graph, weights, config.layer_norm_eps), '', config);
  graph.output('result', graph.op('ReduceMean', [tokens], { axes: [1] }));
}

/** The `result` is one logit for a pair of texts. */
export function pairClassifier(graph: Graph, weights: Weights, config: BertConfig): void {
  const layers = new Layers(graph, weights, config.layer_norm_eps);
  const first = encode(layers, 'bert.', config, 0);
  const pooled = graph.op('Tanh', [layers.exactLinear(first, layers.projection('bert.pooler.dense'))]);
  graph.output('result', layers.exactLinear(pooled, layers.projection('classifier')));
}

/** The `result` is two logits for each token: that the answer starts there, and that it ends there. */
export function answerMarker(graph: Graph, weights: Weights, config: BertConfig): void {
  const layers = new Layers(graph, weights, config.layer_norm_eps);
  graph.output(
    'result',
    layers.exactLinear(encode(layers, 'roberta.', config), layers.projection('qa_outputs')),
  );
}
