import { termsOf } from '../library/terms.ts';

// CRAFT's three signs that a recogniser has fallen into a loop.
const LEAST_TOKENS_FOR_RATIOS = 20;
const LEAST_TYPE_TOKEN_RATIO = 0.18;
const LONGEST_RUN = 8;
const LARGEST_PHRASE_SHARE = 0.4;
/** In a few words, a phrase that is said once or twice is a large share without being a loop. */
const LEAST_PHRASE_REPEATS = 4;

export function isLoop(text: string): boolean {
  const tokens = termsOf(text);
  if (
    tokens.length >= LEAST_TOKENS_FOR_RATIOS &&
    new Set(tokens).size / tokens.length < LEAST_TYPE_TOKEN_RATIO
  )
    return true;
  let run = 0;
  if (tokens.some((token, n) => (run = token === tokens[n - 1] ? run + 1 : 1) >= LONGEST_RUN)) return true;
  const phrases = tokens.slice(2).map((_, n) => tokens.slice(n, n + 3).join(' '));
  return Map.groupBy(phrases, (phrase) => phrase)
    .values()
    .some(
      ({ length }) => length >= LEAST_PHRASE_REPEATS && (3 * length) / tokens.length >= LARGEST_PHRASE_SHARE,
    );
}
