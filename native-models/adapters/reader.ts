import { openGraph } from '../built-graphs.ts';
import { READER } from '../catalogue/weights.ts';
import { answerMarker, type BertConfig } from '../graph/bert.ts';
import { defineModel } from '../model.ts';
import { floatsOf, integerTensor } from '../runtime.ts';
import { openEncoder, readJson, truncate } from './tokenizer.ts';

const MOST_TOKENS = 512;
const QUESTION_TOKENS = 64;
/** RoBERTa keeps its first positions for padding. */
const FIRST_POSITION = 2;

/** Log odds of all answers that start and end within tokens `from` to `to`, against there being none. */
function oddsWithin(marks: Float32Array, from: number, to: number): number {
  let [starts, answers] = [0, 0];
  for (let token = from; token < to; token++) {
    starts += Math.exp(marks[2 * token]! - marks[0]!);
    answers += starts * Math.exp(marks[2 * token + 1]! - marks[1]!);
  }
  return Math.log(answers + 1e-20);
}

/**
 * Reads English lines as one text, and gives each the log odds that it holds the answer to a question. Lines
 * past what the model can read at once get no number.
 */
export const readerModel = defineModel({
  purpose: 'The line that answers',
  source: READER,
  async load(files, placement) {
    const session = await openGraph({ source: READER, files, part: 'encoder' }, placement, (graph, weights) =>
      answerMarker(graph, weights, readJson<BertConfig>(files['config.json'])),
    );
    const tokenize = openEncoder(files);
    return {
      async run({ question, lines }: { question: string; lines: string[] }): Promise<number[]> {
        const asked = truncate(tokenize(question).ids, QUESTION_TOKENS);
        const separator = asked.at(-1)!;
        const ids = [...asked, separator];
        const edges = [ids.length];
        for (const line of lines) {
          if (ids.length >= MOST_TOKENS - 1) break;
          const own = tokenize(` ${line}`, { add_special_tokens: false }).ids;
          edges.push(ids.push(...own.slice(0, MOST_TOKENS - 1 - ids.length)));
        }
        const shape = [1, ids.push(separator)];
        const { result } = await session.run({
          ids: integerTensor(ids, shape),
          positions: integerTensor(
            ids.map((_, n) => FIRST_POSITION + n),
            shape,
          ),
          segments: integerTensor(
            ids.map(() => 0),
            shape,
          ),
        });
        return edges.slice(1).map((end, n) => oddsWithin(floatsOf(result), edges[n]!, end));
      },
    };
  },
});
