import type { LoadedModel } from '../model.ts';
import { floatsOf, floatTensor, openSession, type Placement } from '../runtime.ts';

const TOKENS = 128;
const WIDTH = 768;
const REPEATS = 8;

const noise = (length: number) =>
  new Float32Array(length).map((_, n) => Math.sin(n * n) / Math.sqrt(WIDTH / 2));

/**
 * A few matrix products of the size that the models do. It shows in a moment whether a device starts,
 * and spares building a whole model for one that is only a software imitation of a GPU.
 */
export async function loadDeviceCheck(placement: Placement): Promise<LoadedModel<never, Float32Array>> {
  const { Graph } = await import('../graph/graph.ts');
  const graph = new Graph(placement.precision === 'int8' ? 'fp32' : placement.precision);
  const matrix = graph.weight({ data: noise(WIDTH * WIDTH), shape: [WIDTH, WIDTH] });
  let x = graph.cast(graph.input('x', 'Float32Array', [TOKENS, WIDTH]));
  for (let n = 0; n < REPEATS; n++) x = graph.op('Tanh', [graph.op('MatMul', [x, matrix])]);
  graph.output('y', x);
  const session = await openSession(graph.encode(), placement);
  const input = floatTensor(noise(TOKENS * WIDTH), [TOKENS, WIDTH]);
  const run = async () => floatsOf((await session.run({ x: input })).y);
  return { run, trial: run };
}
