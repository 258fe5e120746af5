import type { Evidence, Word } from '../base/evidence.ts';
import { spanOf } from '../time/ranges.ts';

/** Each word brings the space before it. */
export const lineOfWords = (words: Word[]): Evidence => ({
  ...spanOf(words),
  text: words
    .map(({ text }) => text)
    .join('')
    .trim(),
  words,
});
