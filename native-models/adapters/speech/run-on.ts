export const MOST_TOKENS = 440;
/** More than a whole window's talk, so that a chant or a chorus is not taken for a loop. */
const LOOP_TOKENS = 120;
const LEAST_REPEATS = 6;

function endsInLoop(tokens: number[]): boolean {
  if (tokens.length < LOOP_TOKENS) return false;
  const last = tokens.slice(-LOOP_TOKENS);
  for (let period = 1; period <= LOOP_TOKENS / LEAST_REPEATS; period++)
    if (last.every((token, n) => n < period || token === last[n - period])) return true;
  return false;
}

/** Whether a window of so many seconds that has given these tokens is past being a transcript. */
export const runsOn = (tokens: number[], seconds: number): boolean =>
  tokens.length >= Math.min(MOST_TOKENS, 24 + 14 * seconds) || endsInLoop(tokens);
