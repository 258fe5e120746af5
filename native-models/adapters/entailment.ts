import { openGraph } from '../built-graphs.ts';
import { ENTAILMENT } from '../catalogue/language.ts';
import type { BertConfig } from '../graph/bert.ts';
import { debertaClassifier } from '../graph/deberta.ts';
import { defineModel } from '../model.ts';
import { floatsOf, integerTensor } from '../runtime.ts';
import { openUnigramEncoder, readJson, truncate } from './tokenizer.ts';

/** Chances that add up to 1. */
export interface Entailment {
  entails: number;
  neutral: number;
  contradicts: number;
}

const MOST_TOKENS = 512;
const HYPOTHESIS_TOKENS = 160;
const BUCKETS = 256;

/** The row of the table of distances: one for each up to 128 tokens, and then ever fewer. */
function rowOf(distance: number): number {
  const [near, length] = [BUCKETS / 2, Math.abs(distance)];
  const far = near + Math.ceil((Math.log(length / near) / Math.log((MOST_TOKENS - 1) / near)) * (near - 1));
  return BUCKETS + Math.sign(distance) * (length <= near ? length : far);
}

/** Whether an English premise entails or contradicts a hypothesis. */
export const entailmentModel = defineModel({
  purpose: 'Checking of claims',
  source: ENTAILMENT,
  async load(files, placement) {
    const session = await openGraph(
      { source: ENTAILMENT, files, part: 'classifier' },
      placement,
      (graph, weights) => debertaClassifier(graph, weights, readJson<BertConfig>(files['config.json'])),
    );
    const tokenize = await openUnigramEncoder(files);
    return {
      async run({ premise, hypothesis }: { premise: string; hypothesis: string }): Promise<Entailment> {
        const second = truncate(tokenize(hypothesis).ids.slice(1), HYPOTHESIS_TOKENS);
        const ids = [...truncate(tokenize(premise).ids, MOST_TOKENS - second.length), ...second];
        const count = ids.length;
        const distances = Array.from({ length: 2 * count - 1 }, (_, n) => rowOf(n - count + 1));
        const { result } = await session.run({
          ids: integerTensor(ids, [1, count]),
          distances: integerTensor(distances, [distances.length]),
          pairs: integerTensor(
            ids.flatMap((_, i) => ids.map((_, j) => i - j + count - 1)),
            [count, count],
          ),
        });
        const [entails, neutral, contradicts] = Array.from(floatsOf(result), Math.exp) as [
          number,
          number,
          number,
        ];
        const all = entails + neutral + contradicts;
        return { entails: entails / all, neutral: neutral / all, contradicts: contradicts / all };
      },
    };
  },
});
