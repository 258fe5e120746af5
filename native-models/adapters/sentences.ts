import { openGraph } from '../built-graphs.ts';
import type { ModelSource } from '../catalogue/source.ts';
import { RERANKER, SENTENCE_ENCODER, type TransformerFile } from '../catalogue/weights.ts';
import { type BertConfig, pairClassifier, sentenceEncoder } from '../graph/bert.ts';
import type { ModelFiles } from '../model-files.ts';
import { defineModel } from '../model.ts';
import { floatsOf, integerTensor, type Placement } from '../runtime.ts';
import { toUnitLength } from '../vectors.ts';
import { keepingRecent } from './recent.ts';
import { openUnigramEncoder, openWordPieces, readJson, truncate } from './tokenizer.ts';

const SENTENCE_TOKENS = 128;
const PAIR_TOKENS = 512;

async function openBert(
  source: ModelSource,
  files: ModelFiles<TransformerFile>,
  placement: Placement,
  build: typeof sentenceEncoder,
  tokenLimit: number,
) {
  const session = await openGraph({ source, files, part: 'encoder' }, placement, (graph, weights) =>
    build(graph, weights, readJson<BertConfig>(files['config.json'])),
  );
  /** The first `firstLength` tokens are of the first text. */
  return async (all: number[], firstLength = all.length): Promise<Float32Array> => {
    const ids = truncate(all, tokenLimit);
    const shape = [1, ids.length];
    const { result } = await session.run({
      ids: integerTensor(ids, shape),
      positions: integerTensor([...ids.keys()], shape),
      segments: integerTensor(
        truncate(
          all.map((_, n) => Number(n >= firstLength)),
          tokenLimit,
        ),
        shape,
      ),
    });
    return floatsOf(result);
  };
}

/** From texts in any of 50 languages to unit vectors of their meaning. */
export const sentenceModel = defineModel({
  purpose: 'Meaning of words',
  source: SENTENCE_ENCODER,
  work: 'light',
  async load(files, placement) {
    const encode = await openBert(SENTENCE_ENCODER, files, placement, sentenceEncoder, SENTENCE_TOKENS);
    const tokenize = await openUnigramEncoder(files);
    const embed = keepingRecent(async (text) => toUnitLength(await encode(tokenize(text).ids)));
    return {
      async run(texts: string[]) {
        const vectors: Float32Array[] = [];
        for (const text of texts) vectors.push(await embed(text));
        return vectors;
      },
    };
  },
});

/** How well an English passage answers a query, as a logit. */
export const rerankerModel = defineModel({
  purpose: 'Ranking of passages',
  source: RERANKER,
  async load(files, placement) {
    const encode = await openBert(RERANKER, files, placement, pairClassifier, PAIR_TOKENS);
    const { opening, separator, idsOf } = openWordPieces(files);
    return {
      async run({ query, passage }: { query: string; passage: string }) {
        const first = [opening, ...idsOf(query), separator];
        return (await encode([...first, ...idsOf(passage), separator], first.length))[0]!;
      },
    };
  },
});
