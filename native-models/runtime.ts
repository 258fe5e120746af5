import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import type * as Ort from 'onnxruntime-node';
import type { Device } from '../main/base/settings.ts';
import type { Graph, Precision } from './graph/graph.ts';

export type Session = Ort.InferenceSession;
export type Tensor = Ort.Tensor;
export type { Precision };

/** Where and how a model runs. */
export interface Placement {
  device: Device;
  precision: Precision;
  threads: number;
  /** The inputs of one run, if there are several. */
  batch?: number;
}

export const onCpu = (threads: number): Placement => ({ device: 'cpu', precision: 'int8', threads });

/** More threads than this do not make one short query faster. */
export const QUERY_THREADS = Math.min(4, availableParallelism());

let loaded: typeof Ort | undefined;

/** ONNX Runtime, loaded on first use. It reads its telemetry switch as it loads, so nothing else imports it. */
export function runtime(): typeof Ort {
  if (!loaded) {
    process.env.ORT_DISABLE_TELEMETRY = '1';
    loaded = createRequire(import.meta.url)('onnxruntime-node') as typeof Ort;
    loaded.env.logLevel = 'fatal';
  }
  return loaded;
}

/** A `steady` graph's inputs have a limit to their size, so it can keep its working memory between runs. */
export function openSession(
  graph: string | Uint8Array,
  { device, threads }: Placement,
  steady = false,
): Promise<Session> {
  return runtime().InferenceSession.create(graph as string, {
    executionProviders: [device],
    intraOpNumThreads: threads,
    logSeverityLevel: 4,
    // With changing shapes the arena grows in ever larger steps, and Electron dies on one near 2 GiB.
    enableCpuMemArena: steady,
    // A plan is kept for every shape that is seen, without end.
    enableMemPattern: false,
    extra: {
      // The fused operator takes five times as long as the two that it replaces.
      optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' },
      // Waiting threads must not spin on cores that ffmpeg or the user's editor could use.
      session: { force_spinning_stop: '1' },
    },
  });
}

/** A small graph with no weights, which is built in this process when it is first wanted. */
export function lazySession(build: (graph: Graph) => void): () => Promise<Session> {
  let opening: Promise<Session> | undefined;
  return () =>
    (opening ??= import('./graph/graph.ts').then(({ Graph }) => {
      const graph = new Graph('int8');
      build(graph);
      return openSession(graph.encode(), onCpu(QUERY_THREADS));
    }));
}

export const floatTensor = (data: Float32Array, shape: readonly number[]): Tensor =>
  new (runtime().Tensor)('float32', data, shape);

export const byteTensor = (data: Uint8Array | Int8Array, shape: readonly number[]): Tensor =>
  new (runtime().Tensor)(data instanceof Int8Array ? 'int8' : 'uint8', data, shape);

export const integerTensor = (values: readonly number[], shape: readonly number[]): Tensor =>
  new (runtime().Tensor)('int32', Int32Array.from(values), shape);

export const floatsOf = (tensor: Tensor | undefined): Float32Array => tensor!.data as Float32Array;
