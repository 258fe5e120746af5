import { release } from '../../../main/base/memory.ts';
import { openGraph } from '../../built-graphs.ts';
import type { ModelSource } from '../../catalogue/source.ts';
import type { WhisperFile } from '../../catalogue/weights.ts';
import { speechDecoder, speechEncoder, WINDOW_FRAMES, type WhisperShape } from '../../graph/whisper.ts';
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
import { framesNeeded, layOut } from './window-frames.ts';

/** About what is said in one window. */
const SPARE_TOKENS = 112;

/** One row for each window of a batch, in a buffer that may have room for more. */
interface Rows {
  data: Float32Array | Int8Array;
  shape: readonly number[];
}

const tensorOf = (data: Rows['data'], shape: number[]) =>
  data instanceof Int8Array ? byteTensor(data, shape) : floatTensor(data, shape);

const rowLength = ({ shape }: Rows) => shape.reduce((product, length) => product * length);

/** Makes a cache of [heads, tokens, width of a head] one token longer for each window, in place if there is room. */
function appendToken(cache: Rows, token: Float32Array): void {
  const [heads, tokens, width] = cache.shape as [number, number, number];
  const [before, after, count] = [tokens * width, (tokens + 1) * width, token.length / width];
  if (cache.data.length < count * after) {
    const larger = new Float32Array(count * (after + SPARE_TOKENS * width));
    larger.set(cache.data.subarray(0, count * before));
    release(cache.data);
    cache.data = larger;
  }
  for (let n = count - 1; n >= 0; n--) {
    cache.data.copyWithin(n * after, n * before, (n + 1) * before);
    cache.data.set(token.subarray(n * width, (n + 1) * width), n * after + before);
  }
  cache.shape = [heads, tokens + 1, width];
}

/** A batch of windows as it is decoded. Row numbers change when a window leaves. */
export class Decoding implements Disposable {
  readonly #decoder: Session;
  readonly #state: Map<string, Rows>;
  #windows: number;
  #position = 0;
  #logits?: Float32Array;
  readonly #attention: Float32Array[] = [];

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

  /** Feeds each row one token. Gives each row's scores for the next, which last until the next step, and its alignment heads' attention. */
  async step(tokens: number[]): Promise<{ logits: Float32Array; attention: Float32Array }[]> {
    const count = this.#windows;
    if (this.#logits) release(this.#logits);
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
    for (const [name, tensor] of Object.entries(caches))
      appendToken(this.#state.get(name.replace('new', 'past'))!, floatsOf(tensor));
    this.#logits = floatsOf(logits);
    this.#attention.push(floatsOf(alignment));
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

  [Symbol.dispose](): void {
    release(
      ...this.#attention,
      ...this.#state.entries().flatMap(([name, { data }]) => (name.startsWith('past') ? [data] : [])),
    );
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

  return async (windows: Float32Array[]): Promise<Decoding> => {
    const count = placement.precision === 'int8' ? Math.max(...windows.map(framesNeeded)) : WINDOW_FRAMES;
    for (const [row, window] of windows.entries()) {
      const { samples, frames, positions } = layOut(window, count);
      const outputs = await encoder.run({
        samples: floatTensor(samples, [1, 1, samples.length]),
        frames: integerTensor(frames, [count]),
        positions: integerTensor(positions, [count]),
      });
      for (const [name, tensor] of Object.entries(outputs)) {
        const [kept, length] = [heard.get(name)?.data, windows.length * tensor.size];
        const data =
          kept && kept.length >= length
            ? kept
            : new (tensor.type === 'int8' ? Int8Array : Float32Array)(length);
        data.set(tensor.data as Rows['data'], row * tensor.size);
        release(tensor.data as Rows['data'], ...(kept && kept !== data ? [kept] : []));
        heard.set(name, { data, shape: tensor.dims.slice(1) });
      }
      release(samples);
    }
    return new Decoding(decoder, heard, windows.length, shape);
  };
}
