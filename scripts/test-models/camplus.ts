import { unzipSync } from 'fflate';
import { Parser } from 'pickleparser';
import { SPEAKER_BANDS, SPEAKER_FRAMES } from '../../native-models/adapters/speaker.ts';
import { Graph, type Value } from '../../native-models/graph/graph.ts';
import type { Weight } from '../../native-models/graph/safetensors.ts';

/** Each dense block's number of layers, and their dilation. */
const BLOCKS = [
  [12, 1],
  [24, 2],
  [16, 2],
] as const;

/** The tensors of a PyTorch checkpoint. Its pickle is only parsed: nothing that it names is run. */
function tensorsIn(checkpoint: Uint8Array): Record<string, Weight> {
  const files = unzipSync(checkpoint);
  const toWeight = (key: string, _offset: number, shape: number[]): Weight => ({
    data: new Float32Array(files[`archive/data/${key}`]!.slice().buffer),
    shape,
  });
  return new Parser({
    persistentResolver: { resolve: ([, , key]) => key },
    nameResolver: { resolve: (_module, name) => (name === '_rebuild_tensor_v2' ? toWeight : Object) },
  }).parse(files['archive/data.pkl']!);
}

/** CAM++ from its makers' checkpoint, behind the hub file's input and output, for the one length that Rushes gives it. */
export function camplusStandIn(checkpoint: Uint8Array): Uint8Array {
  const tensors = tensorsIn(checkpoint);
  const graph = new Graph('fp32');
  const weight = (name: string) => graph.weight(tensors[name]!);
  const relu = (x: Value) => graph.op('Relu', [x]);
  const meanOf = (x: Value) => graph.op('ReduceMean', [x], { axes: [2] });

  function conv(name: string, x: Value, { strides = [1, 1], dilation = 1 } = {}): Value {
    const kernel = tensors[`${name}.weight`]!.shape.slice(2);
    const pads = kernel.map((size) => (dilation * (size - 1)) / 2);
    const bias = `${name}.bias` in tensors ? [weight(`${name}.bias`)] : [];
    return graph.op('Conv', [x, weight(`${name}.weight`), ...bias], {
      pads: [...pads, ...pads],
      strides: strides.slice(0, kernel.length),
      dilations: kernel.map(() => dilation),
    });
  }
  function norm(name: string, x: Value): Value {
    const { data, shape } = tensors[`${name}.running_mean`]!;
    const learnt = (part: string, otherwise: number) =>
      graph.weight(tensors[`${name}.${part}`] ?? { data: data.map(() => otherwise), shape });
    const statistics = [weight(`${name}.running_mean`), weight(`${name}.running_var`)];
    return graph.op('BatchNormalization', [x, learnt('weight', 1), learnt('bias', 0), ...statistics]);
  }
  const activate = (name: string, x: Value) => relu(norm(`${name}.batchnorm`, x));

  function residual(name: string, x: Value, stride: number): Value {
    const strides = [stride, 1];
    const inner = relu(norm(`${name}.bn1`, conv(`${name}.conv1`, x, { strides })));
    const shortcut = stride > 1 ? norm(`${name}.shortcut.1`, conv(`${name}.shortcut.0`, x, { strides })) : x;
    return relu(graph.add(norm(`${name}.bn2`, conv(`${name}.conv2`, inner)), shortcut));
  }
  function masked(name: string, input: Value, dilation: number): Value {
    const x = activate(`${name}.nonlinear2`, conv(`${name}.linear1`, activate(`${name}.nonlinear1`, input)));
    // The context is the mean of the whole plus that of the stretch, and here they are the same.
    const context = graph.op('Mul', [meanOf(x), graph.scalar(2)]);
    const mask = conv(`${name}.cam_layer.linear2`, relu(conv(`${name}.cam_layer.linear1`, context)));
    const local = conv(`${name}.cam_layer.linear_local`, x, { dilation });
    return graph.op('Mul', [local, graph.op('Sigmoid', [mask])]);
  }

  const features = graph.input('x', 'Float32Array', [1, SPEAKER_FRAMES, SPEAKER_BANDS]);
  let x = graph.reshape(graph.transpose(features, 0, 2, 1), 1, 1, SPEAKER_BANDS, SPEAKER_FRAMES);
  x = relu(norm('head.bn1', conv('head.conv1', x)));
  for (const layer of ['head.layer1', 'head.layer2'])
    x = residual(`${layer}.1`, residual(`${layer}.0`, x, 2), 1);
  x = relu(norm('head.bn2', conv('head.conv2', x, { strides: [2, 1] })));
  x = conv('xvector.tdnn.linear', graph.reshape(x, 1, -1, SPEAKER_FRAMES), { strides: [2] });
  x = activate('xvector.tdnn.nonlinear', x);
  for (const [n, [layers, dilation]] of BLOCKS.entries()) {
    for (let layer = 1; layer <= layers; layer++)
      x = graph.op('Concat', [x, masked(`xvector.block${n + 1}.tdnnd${layer}`, x, dilation)], { axis: 1 });
    x = conv(`xvector.transit${n + 1}.linear`, activate(`xvector.transit${n + 1}.nonlinear`, x));
  }
  x = activate('xvector.out_nonlinear', x);
  const mean = meanOf(x);
  const spread = graph.op('Div', [
    graph.op('ReduceL2', [graph.op('Sub', [x, mean])], { axes: [2] }),
    graph.scalar(Math.sqrt(SPEAKER_FRAMES / 2 - 1)),
  ]);
  x = conv('xvector.dense.linear', graph.op('Concat', [mean, spread], { axis: 1 }));
  graph.output('embedding', graph.reshape(norm('xvector.dense.nonlinear.batchnorm', x), 1, -1));
  return graph.encode();
}
