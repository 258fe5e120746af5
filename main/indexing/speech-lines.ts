import type { Models } from '../../native-models/models.ts';
import { toBytes } from '../../native-models/vectors.ts';
import type { Evidence, Word } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import { lineOfWords } from './line-of-words.ts';

/** Part of a speech analysis's version: lines need new vectors when it changes. */
export const MEANING_VERSION = 'paraphrase-multilingual-MiniLM-L12-v2/1';

const ENDS_SENTENCE = /(?<!^\s*(Mrs?|Ms|Dr|St|\p{Lu}))[.?!。？！؟।]["'”’)」]*$/u;
const PAUSE_SECONDS = 1;
const MOST_WORDS = 50;
const LINES_A_REQUEST = 32;

/** Parts a run of words that is too long for one line at its likeliest breaks. */
function shorten(words: Word[]): Word[][] {
  if (words.length <= MOST_WORDS) return [words];
  const strength = (n: number) =>
    words[n]!.start - words[n - 1]!.end + (/[,;:，、]$/.test(words[n - 1]!.text) ? 0.3 : 0);
  let cut = words.length >> 1;
  for (let n = words.length >> 2; n < (3 * words.length) >> 2; n++) if (strength(n) > strength(cut)) cut = n;
  return [...shorten(words.slice(0, cut)), ...shorten(words.slice(cut))];
}

/** Gathers words, which are in time order, into one line for each sentence. */
export function toLines(words: Word[]): Evidence[] {
  const sentences: Word[][] = [];
  for (const [n, word] of words.entries()) {
    const before = words[n - 1];
    if (!before || ENDS_SENTENCE.test(before.text) || word.start - before.end > PAUSE_SECONDS)
      sentences.push([]);
    sentences.at(-1)!.push(word);
  }
  return sentences.flatMap(shorten).map(lineOfWords);
}

/** The lines with the vectors by which they are searched for meaning. */
export async function withMeaning(
  lines: Evidence[],
  { models, job }: { models: Models; job: Job },
): Promise<Evidence[]> {
  if (lines.length === 0) return lines;
  const embed = await models.open('sentence', job);
  const requests = Array.from({ length: Math.ceil(lines.length / LINES_A_REQUEST) }, (_, n) =>
    embed(lines.slice(n * LINES_A_REQUEST, (n + 1) * LINES_A_REQUEST).map(({ text = '' }) => text)),
  );
  const vectors = (await Promise.all(requests)).flat();
  return lines.map((line, n) => ({ ...line, vector: toBytes(vectors[n]!) }));
}
