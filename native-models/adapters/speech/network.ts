import { openGraph } from '../../built-graphs.ts';
import type { ModelSource } from '../../catalogue/source.ts';
import type { WhisperFile } from '../../catalogue/weights.ts';
import { speechDecoder, speechEncoder, WINDOW_SAMPLES, type WhisperShape } from '../../graph/whisper.ts';
import type { ModelFiles } from '../../model-files.ts';
import {
  byteTensor,
  floatsOf,
  floatTensor,
  integerTensor,
  onCpu,
  type Placement,
  type Session,
} from '../../runtime.ts';

/** The encoder gives one frame for each 20 ms of its 30 s. */
export const FRAMES = 1500;

/** One row for each window of a batch, in a buffer that may have room for more. */
interface Rows {
  data: Float32Array | Int8Array;
  shape: readonly number[];
}

const tensorOf = (data: Rows['data'], shape: number[]) =>
  data instanceof Int8Array ? byteTensor(data, shape) : floatTensor(data, shape);

const rowLength = ({ shape }: Rows) => shape.reduce((product, length) => product * length);

/** A batch of windows as it is decoded. Row numbers change when a window leaves. */
export class Decoding {
  readonly #decoder: Session;
  readonly #state: Map<string, Rows>;
  #windows: number;
  #position = 0;

  constructor(
    decoder: Session,
    heard: Map<string, Rows>,
    windows: number,
    { depth, heads, width }: WhisperShape,
  ) {
    this.#decoder = decoder;
    this.#windows = windows;
    this.#state = new Map(heard);
    for (let n = 0; n < depth; n++) {
      for (const part of ['Keys', 'Values']) {
        this.#state.set(`past${part}${n}`, { data: new Float32Array(), shape: [heads, 0, width / heads] });
      }
    }
  }

  /** Feeds each row one token. Gives each row's scores for the next, and its alignment heads' attention. */
  async step(tokens: number[]): Promise<{ logits: Float32Array; attention: Float32Array }[]> {
    const count = this.#windows;
    const feeds = Object.fromEntries(
      this.#state
        .entries()
        .map(([name, rows]) => [
          name,
          tensorOf(rows.data.subarray(0, count * rowLength(rows)), [count, ...rows.shape]),
        ]),
    );
    const { logits, alignment, ...caches } = await this.#decoder.run({
      ...feeds,
      ids: integerTensor(tokens, [count, 1]),
      position: integerTensor([this.#position++], [1]),
    });
    for (const [name, tensor] of Object.entries(caches)) {
      this.#state.set(name.replace('next', 'past'), { data: floatsOf(tensor), shape: tensor.dims.slice(1) });
    }
    const rowOf = (data: Float32Array, row: number) =>
      data.subarray((row * data.length) / count, ((row + 1) * data.length) / count);
    return tokens.map((_, row) => ({
      logits: rowOf(floatsOf(logits), row),
      attention: rowOf(floatsOf(alignment), row),
    }));
  }

  /** What the encoder made of the first window, as the decoder's first layer sees it. */
  heard(): Float32Array {
    const [values, steps, means] = ['heard', 'stepOf', 'mean'].map((part) =>
      this.#state.get(`${part}Values0`)!,
    );
    const [, frames, headWidth] = values!.shape as number[];
    return new Float32Array(rowLength(values!)).map((_, n) => {
      const channel = Math.floor(n / (frames! * headWidth!)) * headWidth! + (n % headWidth!);
      return values!.data[n]! * steps!.data[channel]! + means!.data[channel]!;
    });
  }

  /** Takes a finished window out of the batch. The last row moves into its place. */
  remove(row: number): void {
    const last = --this.#windows;
    if (row === last) return;
    for (const rows of this.#state.values()) {
      const length = rowLength(rows);
      rows.data.copyWithin(row * length, last * length, (last + 1) * length);
    }
  }
}

/** Gives a function that encodes windows of at most 30 s and readies their decoding. One batch is decoded at a time. */
export async function openNetwork(
  source: ModelSource,
  files: ModelFiles<WhisperFile>,
  shape: WhisperShape,
  placement: Placement,
) {
  const encoder = await openGraph(
    { source, files, part: 'speech-encoder', steady: true },
    placement,
    (graph, weights) => speechEncoder(graph, weights, shape),
  );
  // A step is too little work to be worth its round trip to a GPU.
  const decoder = await openGraph(
    { source, files, part: 'speech-decoder' },
    onCpu(placement.threads),
    (graph, weights) => speechDecoder(graph, weights, shape),
  );
  // Kept between batches: fresh memory is slow to touch.
  const heard = new Map<string, Rows>();
  const padded = new Float32Array(WINDOW_SAMPLES);

  return async (windows: Float32Array[]): Promise<Decoding> => {
    for (const [row, samples] of windows.entries()) {
      padded.fill(0, samples.length).set(samples);
      const outputs = await encoder.run({ samples: floatTensor(padded, [1, 1, WINDOW_SAMPLES]) });
      for (const [name, tensor] of Object.entries(outputs)) {
        if ((heard.get(name)?.data.length ?? 0) < windows.length * tensor.size) {
          heard.set(name, {
            data: new (tensor.type === 'int8' ? Int8Array : Float32Array)(windows.length * tensor.size),
            shape: tensor.dims.slice(1),
          });
        }
        heard.get(name)!.data.set(tensor.data as Rows['data'], row * tensor.size);
      }
    }
    return new Decoding(decoder, heard, windows.length, shape);
  };
}
