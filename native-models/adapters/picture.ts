import { openGraph } from '../built-graphs.ts';
import { SIGLIP } from '../catalogue/weights.ts';
import { captionEncoder, pictureEncoder } from '../graph/siglip.ts';
import { defineModel } from '../model.ts';
import { byteTensor, floatsOf, integerTensor } from '../runtime.ts';
import { toUnitLength } from '../vectors.ts';
import { keepingRecent } from './recent.ts';
import { openUnigramEncoder, truncate } from './tokenizer.ts';

/** The model sees every picture squeezed to a square of this side. */
export const PICTURE_SIDE = 224;
const PICTURE_BYTES = PICTURE_SIDE ** 2 * 3;
const CAPTION_TOKENS = 64;
const PADDING_TOKEN = 1;

/** From a picture's RGB bytes to a unit vector of what it shows. */
export const pictureModel = defineModel({
  purpose: 'Picture',
  source: SIGLIP,
  gpu: true,
  gpuBatch: 8,
  async load(files, placement) {
    const { batch = 1 } = placement;
    const session = await openGraph(
      { source: SIGLIP, files, part: batch > 1 ? `picture-${batch}` : 'picture', steady: true },
      placement,
      (graph, weights) => pictureEncoder(graph, weights, batch),
    );
    const runTogether = async (pictures: Uint8Array[]) => {
      const vectors: Float32Array[] = [];
      for (let first = 0; first < pictures.length; first += batch) {
        // A graphics card is quickest with one shape, so a short batch is filled with black.
        const [own, pixels] = [pictures.slice(first, first + batch), new Uint8Array(batch * PICTURE_BYTES)];
        for (const [n, rgb] of own.entries()) pixels.set(rgb, n * PICTURE_BYTES);
        const { embedding } = await session.run({
          pixels: byteTensor(pixels, [batch * PICTURE_SIDE, PICTURE_SIDE, 3]),
        });
        const width = embedding!.size / batch;
        vectors.push(
          ...own.map((_, n) => toUnitLength(floatsOf(embedding).subarray(n * width, (n + 1) * width))),
        );
      }
      return vectors;
    };
    const run = async (rgb: Uint8Array) => (await runTogether([rgb]))[0]!;
    const ripples = new Uint8Array(PICTURE_BYTES).map(
      (_, n) => 128 + 100 * Math.sin((n % (PICTURE_SIDE * 3)) / 40 + (n % 3) * 2 + n / 9000),
    );
    // The last of a batch, which a device that mixes up its rows would get wrong.
    const trial = async () =>
      (await runTogether([...Array<Uint8Array>(batch - 1).fill(ripples.toReversed()), ripples])).at(-1)!;
    return { run, runTogether, trial };
  },
});

/** SigLIP's ids for a text, padded as in training. */
export async function captionTokenizer(
  files: Parameters<typeof openUnigramEncoder>[0],
): Promise<(text: string) => number[]> {
  const tokenize = await openUnigramEncoder(files);
  return (text) => {
    const ids = truncate(tokenize(text).ids, CAPTION_TOKENS);
    return Array.from({ length: CAPTION_TOKENS }, (_, n) => ids[n] ?? PADDING_TOKEN);
  };
}

/** From English words to a unit vector in the space of `pictureModel`. */
export const captionModel = defineModel({
  purpose: 'Picture queries',
  source: SIGLIP,
  async load(files, placement) {
    const session = await openGraph(
      { source: SIGLIP, files, part: 'caption', steady: true },
      placement,
      captionEncoder,
    );
    const tokenize = await captionTokenizer(files);
    return {
      run: keepingRecent(async (text) => {
        const { embedding } = await session.run({ ids: integerTensor(tokenize(text), [1, CAPTION_TOKENS]) });
        return toUnitLength(floatsOf(embedding));
      }),
    };
  },
});
