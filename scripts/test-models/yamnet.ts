import proto from 'onnx-proto';
import { SOUND_STEP_SAMPLES } from '../../native-models/adapters/sound.ts';
import { Graph, type Value } from '../../native-models/graph/graph.ts';
import { melFilters, powerSpectrogram } from '../../native-models/graph/spectrogram.ts';

const FRAMING = { window: 400, hop: 160, transform: 512 };
const BANDS = 64;
const STEP_FRAMES = SOUND_STEP_SAMPLES / FRAMING.hop;

/** From samples to log-mel patches [windows, 1, 96, 64], each of which shares half its frames with the next. */
function patchesOf(graph: Graph, waveform: Value): Value {
  const filters = melFilters(graph, { bands: BANDS, low: 125, high: 7500 }, FRAMING);
  const magnitudes = graph.op('Sqrt', [powerSpectrogram(graph, graph.reshape(waveform, 1, 1, -1), FRAMING)]);
  const bands = graph.op('Log', [graph.add(graph.op('MatMul', [filters, magnitudes]), graph.scalar(0.001))]);
  const halves = graph.reshape(graph.transpose(bands, 0, 2, 1), -1, 1, STEP_FRAMES, BANDS);
  return graph.op('Concat', [graph.slice(halves, 0, 0, -1), graph.slice(halves, 0, 1, 2 ** 30)], { axis: 2 });
}

/**
 * The packaged YAMNet takes one ready-made patch, in eight bits. This puts its layers, unquantised, behind the
 * hub file's input and output, so that the product has one adapter for both.
 */
export function yamnetStandIn(model: Uint8Array, weights: Uint8Array): Uint8Array {
  const packaged = proto.onnx.ModelProto.decode(model).graph!;
  const graph = new Graph('fp32');
  const constant = (name: string): Value => {
    const { dims, rawData, externalData } = packaged.initializer!.find(
      (tensor) => tensor.name === name.replace(/_qdq$/, ''),
    )!;
    const place = Object.fromEntries(externalData!.map(({ key, value }) => [key!, Number(value)]));
    const bytes = place.length ? weights.subarray(place.offset, place.offset! + place.length) : rawData!;
    return graph.constant(new Float32Array(new Uint8Array(bytes).buffer), dims!.map(Number));
  };

  let x = patchesOf(graph, graph.input('waveform', 'Float32Array', ['samples']));
  for (const { opType, input, attribute } of packaged.node!) {
    if (opType === 'Conv') {
      const settings = attribute!
        .filter(({ name }) => ['group', 'pads', 'strides'].includes(name!))
        .map(({ name, i, ints }) => [name!, ints!.length > 0 ? ints!.map(Number) : Number(i)] as const);
      x = graph.op('Relu', [
        graph.op('Conv', [x, ...input!.slice(1).map(constant)], Object.fromEntries(settings)),
      ]);
    } else if (opType === 'Gemm') {
      const pooled = graph.op('Flatten', [graph.op('GlobalAveragePool', [x])]);
      x = graph.op('Gemm', [pooled, ...input!.slice(1).map(constant)], { transB: 1 });
    }
  }
  graph.output('output_0', graph.op('Sigmoid', [x]));
  return graph.encode();
}
