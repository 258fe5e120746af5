import proto from 'onnx-proto';
import type { Graph, Value } from './graph.ts';
import type { Weight } from './safetensors.ts';

// The published graph takes one step a run, in convolutions of four frames. This one takes many steps, in
// matrix products, and is several times as fast.

const HOP = 128;
const FRAMES = 4;
const WIDTH = 128;
const STRIDES = [1, 2, 2, 1];
/** Where ONNX's gates stand among PyTorch's. */
const GATE_ORDER = [0, 3, 1, 2];

/** The weights for 16 kHz, which the published file keeps in one branch of its graph. */
function weightsIn(published: Uint8Array): (name: string) => Weight {
  const choice = proto.onnx.ModelProto.decode(published).graph!.node!.find(({ opType }) => opType === 'If')!;
  const nodes = choice.attribute!.find(({ name }) => name === 'then_branch')!.g!.node!;
  return (name) => {
    const { rawData, dims } = nodes.find(({ output }) => output![0]!.endsWith(`__${name}`))!.attribute![0]!
      .t!;
    return { data: new Float32Array(new Uint8Array(rawData!).buffer), shape: dims!.map(Number) };
  };
}

/** A padded convolution over so few frames, as one matrix from all their channels to all of its result's. */
function unrolled({ data, shape }: Weight, frames: number, stride: number): Weight {
  const [outputs, inputs, taps] = shape as [number, number, number];
  const columns = Math.ceil(frames / stride) * outputs;
  const matrix = new Float32Array(frames * inputs * columns).map((_, n) => {
    const [row, column] = [Math.floor(n / columns), n % columns];
    const tap = Math.floor(row / inputs) - stride * Math.floor(column / outputs) + (taps >> 1);
    return tap >= 0 && tap < taps ? data[((column % outputs) * inputs + (row % inputs)) * taps + tap]! : 0;
  });
  return { data: matrix, shape: [frames * inputs, columns] };
}

function magnitudes(graph: Graph, windows: Value, basis: Weight): Value {
  const padded = graph.op('Pad', [windows, graph.integers(0, 0, 0, HOP / 2)], { mode: 'reflect' });
  const hops = graph.reshape(padded, -1, FRAMES + 1, HOP);
  const frames = graph.op('Concat', [graph.slice(hops, 1, 0, FRAMES), graph.slice(hops, 1, 1, FRAMES + 1)], {
    axis: 2,
  });
  const columns = graph.transpose(graph.constant(basis.data, [basis.shape[0]!, 2 * HOP]), 1, 0);
  const parts = graph.op('MatMul', [frames, columns]);
  const [real, imaginary] = graph.opWithResults(2, 'Split', [graph.op('Mul', [parts, parts])], { axis: 2 });
  return graph.reshape(graph.op('Sqrt', [graph.add(real!, imaginary!)]), 0, -1);
}

/** From the `windows` of each step of a stretch to the `chances` of a voice. */
export function voiceDetector(graph: Graph, published: Uint8Array): void {
  const weight = weightsIn(published);
  const windows = graph.input('windows', 'Float32Array', ['steps', FRAMES * HOP + HOP / 2]);
  let [x, frames] = [magnitudes(graph, windows, weight('stft.forward_basis_buffer')), FRAMES];
  for (const [n, stride] of STRIDES.entries()) {
    const matrix = unrolled(weight(`encoder.${n}.reparam_conv.weight`), frames, stride);
    const { data } = weight(`encoder.${n}.reparam_conv.bias`);
    const bias = new Float32Array(matrix.shape[1]!).map((_, column) => data[column % data.length]!);
    x = graph.op('Relu', [graph.op('Gemm', [x, graph.weight(matrix), graph.constant(bias, [bias.length])])]);
    frames = Math.ceil(frames / stride);
  }
  const gates = (name: string) => {
    const { data } = weight(`decoder.rnn.${name}`);
    const length = data.length / GATE_ORDER.length;
    return GATE_ORDER.flatMap((gate) => [...data.subarray(gate * length, (gate + 1) * length)]);
  };
  const states = graph.op(
    'LSTM',
    [
      graph.reshape(x, -1, 1, WIDTH),
      ...['weight_ih', 'weight_hh'].map((name) =>
        graph.constant(Float32Array.from(gates(name)), [1, 4 * WIDTH, WIDTH]),
      ),
      graph.constant(Float32Array.from([...gates('bias_ih'), ...gates('bias_hh')]), [1, 8 * WIDTH]),
    ],
    { hidden_size: WIDTH },
  );
  const logits = graph.op('MatMul', [
    graph.op('Relu', [states]),
    graph.constant(weight('decoder.decoder.2.weight').data, [WIDTH]),
  ]);
  graph.output(
    'chances',
    graph.op('Sigmoid', [graph.add(logits, graph.weight(weight('decoder.decoder.2.bias')))]),
  );
}
