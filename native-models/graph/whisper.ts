import { attendInBytes } from './byte-attention.ts';
import { full } from './bytes.ts';
import type { Graph, Value } from './graph.ts';
import { attendToHeard, outputHeard } from './heard.ts';
import { Layers } from './layers.ts';
import type { Weights } from './safetensors.ts';
import { powerSpectrogram, triangularFilters } from './spectrogram.ts';
import { type BlockLayout, type StackShape, transformerBlock, transformerStack } from './transformer.ts';

export interface WhisperShape extends StackShape {
  /** The [layer, head] pairs whose attention follows the words in time. */
  alignmentHeads: [number, number][];
}

const FRAMING = { window: 400, hop: 160, transform: 400 };
const MEL_BANDS = 80;
const HIGHEST_HERTZ = 8000;
export const WINDOW_SAMPLES = 480_000;
/** The encoder has one frame for each 20 ms of its 30 s. */
export const WINDOW_FRAMES = 1500;
const NORM_EPSILON = 1e-5;

const LAYOUT: BlockLayout = {
  attentionNorm: 'self_attn_layer_norm',
  queryKeyValue: ['self_attn.q_proj', 'self_attn.k_proj', 'self_attn.v_proj'],
  attentionOutput: 'self_attn.out_proj',
  feedForwardNorm: 'final_layer_norm',
  widen: 'fc1',
  narrow: 'fc2',
  activation: 'gelu',
};

const decoderLayer = (n: number) => `model.decoder.layers.${n}.`;

/** Slaney's mel scale, linear to 1 kHz and logarithmic above, with filters of equal area. */
function melFilters(): Float32Array {
  const step = Math.log(6.4) / 27;
  const toHertz = (mel: number) => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp((mel - 15) * step));
  const highestMel = 15 + Math.log(HIGHEST_HERTZ / 1000) / step;
  const corners = Array.from({ length: MEL_BANDS + 2 }, (_, n) =>
    toHertz((n * highestMel) / (MEL_BANDS + 1)),
  );
  const lastBin = FRAMING.transform / 2;
  const bins = Array.from({ length: lastBin + 1 }, (_, n) => (n * HIGHEST_HERTZ) / lastBin);
  return Float32Array.from(
    triangularFilters(corners, bins).flatMap((filter, n) =>
      filter.map((gain) => (2 * gain) / (corners[n + 2]! - corners[n]!)),
    ),
  );
}

/** A graphics card is quickest with one shape, so it is always given whole windows. */
const lengthFor = ({ precision }: Graph, name: string, whole: number) =>
  precision === 'int8' ? name : whole;

/** Whisper's own features for `samples`. They span more than half precision holds, so stay at full. */
export function logMelSpectrogram(graph: Graph): Value {
  const exactly = (value: number) => full(graph, [value]);
  const half = FRAMING.window / 2;
  const samples = graph.input('samples', 'Float32Array', [1, 1, lengthFor(graph, 'length', WINDOW_SAMPLES)]);
  const padded = graph.op('Pad', [samples, graph.integers(0, 0, half, 0, 0, half - 1)], { mode: 'reflect' });
  const filters = graph.constant(melFilters(), [MEL_BANDS, FRAMING.transform / 2 + 1]);
  const mel = graph.op('MatMul', [filters, powerSpectrogram(graph, padded, FRAMING)]);
  const decades = graph.op('Mul', [
    graph.op('Log', [graph.op('Max', [mel, exactly(1e-10)])]),
    exactly(Math.LOG10E),
  ]);
  const floor = graph.add(graph.op('ReduceMax', [decades]), exactly(-8));
  return graph.add(graph.op('Mul', [graph.op('Max', [decades, floor]), exactly(0.25)]), exactly(1));
}

/** From some `frames` of `samples`, at some `positions` of the window, to what each decoder layer attends to. */
export function speechEncoder(graph: Graph, weights: Weights, shape: WhisperShape): void {
  const layers = new Layers(graph, weights, NORM_EPSILON);
  const convolve = (x: Value, name: string, stride: number) => {
    const kernel = ['weight', 'bias'].map((part) => layers.parameter(`model.encoder.${name}.${part}`));
    return layers.activate(graph.op('Conv', [x, ...kernel], { pads: [1, 1], strides: [stride] }), 'gelu');
  };
  const frames = convolve(convolve(graph.cast(logMelSpectrogram(graph)), 'conv1', 1), 'conv2', 2);
  const [chosen, positions] = ['frames', 'positions'].map((name) =>
    graph.input(name, 'Int32Array', [lengthFor(graph, 'count', WINDOW_FRAMES)]),
  );
  const embedded = graph.add(
    graph.op('Gather', [graph.transpose(frames, 0, 2, 1), chosen!], { axis: 1 }),
    graph.op('Gather', [layers.parameter('model.encoder.embed_positions.weight'), positions!]),
  );
  const encoded = transformerStack(layers, embedded, 'model.encoder.layers', LAYOUT, shape, {
    attend:
      graph.precision === 'int8'
        ? (...parts) => attendInBytes(graph, parts, shape.heads, shape.width)
        : undefined,
  });
  const prefixes = Array.from({ length: shape.depth }, (_, n) => decoderLayer(n));
  outputHeard(layers, layers.norm(encoded, 'model.encoder.layer_norm'), prefixes, shape.heads);
}

/**
 * One step for a batch of windows: from each one's latest token `ids` to `logits` for its next, and the
 * `alignment` heads' attention over the audio. Each layer's `newKeys` and `newValues` are to be added to its
 * `pastKeys` and `pastValues`.
 */
export function speechDecoder(graph: Graph, weights: Weights, shape: WhisperShape): void {
  const layers = new Layers(graph, weights, NORM_EPSILON);
  const { heads, width } = shape;
  const headWidth = width / heads;
  const alignment: Value[] = [];

  let x = graph.add(
    layers.lookUp('model.decoder.embed_tokens.weight', graph.input('ids', 'Int32Array', ['windows', 1])),
    layers.lookUp('model.decoder.embed_positions.weight', graph.input('position', 'Int32Array', [1])),
  );
  for (let n = 0; n < shape.depth; n++) {
    const prefix = decoderLayer(n);
    x = transformerBlock(layers, x, prefix, LAYOUT, shape, {
      attend(query, key, value) {
        const past = ['Keys', 'Values'].map((part) =>
          graph.input(`past${part}${n}`, 'Float32Array', ['windows', heads, 'past', headWidth]),
        );
        graph.output(`newKeys${n}`, key);
        graph.output(`newValues${n}`, value);
        // The operator must also give the caches, one token longer. Copying those out would take an eighth of a step.
        const inputs = [query, key, value, '', '', '', ...past];
        return graph.opWithResults(3, 'com.microsoft.MultiHeadAttention', inputs, { num_heads: heads })[0]!;
      },
      between(state) {
        const query = layers.linear(
          layers.norm(state, `${prefix}encoder_attn_layer_norm`),
          layers.projection(`${prefix}encoder_attn.q_proj`),
        );
        const attention = attendToHeard(graph, query, n, heads, headWidth);
        const aligned = shape.alignmentHeads.filter(([layer]) => layer === n).map(([, head]) => head);
        if (aligned.length > 0)
          alignment.push(graph.op('Gather', [attention.weights, graph.integers(...aligned)], { axis: 1 }));
        return graph.add(
          state,
          layers.linear(attention.result, layers.projection(`${prefix}encoder_attn.out_proj`)),
        );
      },
    });
  }
  const vocabulary = { matrix: weights.get('model.decoder.embed_tokens.weight') };
  graph.output('logits', layers.linear(layers.norm(x, 'model.decoder.layer_norm'), vocabulary));
  graph.output('alignment', graph.op('Concat', alignment, { axis: 1 }));
}
