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
const CAPTION_TOKENS = 64;
const PADDING_TOKEN = 1;

/** From a picture's RGB bytes to a unit vector of what it shows. */
export const pictureModel = defineModel({
  purpose: 'Picture',
  source: SIGLIP,
  gpu: true,
  async load(files, placement) {
    const session = await openGraph(
      { source: SIGLIP, files, part: 'picture', steady: true },
      placement,
      pictureEncoder,
    );
    const run = async (rgb: Uint8Array) => {
      const { embedding } = await session.run({ pixels: byteTensor(rgb, [PICTURE_SIDE, PICTURE_SIDE, 3]) });
      return toUnitLength(floatsOf(embedding));
    };
    const ripples = new Uint8Array(PICTURE_SIDE ** 2 * 3).map(
      (_, n) => 128 + 100 * Math.sin((n % (PICTURE_SIDE * 3)) / 40 + (n % 3) * 2 + n / 9000),
    );
    return { run, trial: () => run(ripples) };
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
