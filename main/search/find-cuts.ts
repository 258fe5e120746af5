import { SMALL_HEIGHT, SMALL_WIDTH, type SmallFrame } from '../media/small-frames.ts';

/** Frames this near to a change say whether it is a cut. A flash is over within this time. */
export const CONTEXT_SECONDS = 0.3;
/** In levels out of 255. Grain and a new keyframe change a small frame by less. */
const LEAST_CHANGE = 3;
/** On top of that, a cut changes the picture this many times more than the movement around it does. */
const TIMES_THE_MOVEMENT = 2.5;
/** A camera's movement between two frames is allowed for, up to this many small pixels. */
const FURTHEST_SHIFT = 3;
/** A change of light leaves the pattern of bright and dark at least this alike. */
const SAME_PATTERN = 0.9;

/** The mean difference between two frames, where they are best laid over each other. */
function change(a: Uint8Array, b: Uint8Array): number {
  let least = Infinity;
  for (let dy = -FURTHEST_SHIFT; dy <= FURTHEST_SHIFT; dy++) {
    for (let dx = -FURTHEST_SHIFT; dx <= FURTHEST_SHIFT; dx++) {
      const shift = (dy * SMALL_WIDTH + dx) * 3;
      const rowLength = (SMALL_WIDTH - Math.abs(dx)) * 3;
      let sum = 0;
      for (let y = Math.max(0, -dy); y < SMALL_HEIGHT - Math.max(0, dy); y++) {
        const row = (y * SMALL_WIDTH + Math.max(0, -dx)) * 3;
        for (let at = row; at < row + rowLength; at++) sum += Math.abs(a[at]! - b[at + shift]!);
      }
      least = Math.min(least, sum / (rowLength * (SMALL_HEIGHT - Math.abs(dy))));
    }
  }
  return least;
}

/** Whether `b` is `a` in other light: brighter or darker by most of the `amount` of change, with the same pattern. */
function isRelit(a: Uint8Array, b: Uint8Array, amount: number): boolean {
  const count = a.length / 3;
  let [sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0];
  for (let at = 0; at < a.length; at += 3) {
    const lightA = (a[at]! + a[at + 1]! + a[at + 2]!) / 3;
    const lightB = (b[at]! + b[at + 1]! + b[at + 2]!) / 3;
    sumA += lightA;
    sumB += lightB;
    squaresA += lightA ** 2;
    squaresB += lightB ** 2;
    products += lightA * lightB;
  }
  // The added level keeps two blank frames from seeming to share a pattern.
  const spread = (squares: number, sum: number) => Math.sqrt(squares - sum ** 2 / count + count);
  const likeness = (products - (sumA * sumB) / count) / (spread(squaresA, sumA) * spread(squaresB, sumB));
  return likeness > SAME_PATTERN && Math.abs(sumA - sumB) / count > 0.75 * amount;
}

/** The times of the frames that begin a new shot. `frames` follow one another, `frameSeconds` apart as a rule. */
export function findCuts(frames: readonly SmallFrame[], frameSeconds: number): number[] {
  const reach = Math.max(CONTEXT_SECONDS, Math.min(1, 2.5 * frameSeconds));
  const between = (a: number, b: number) => change(frames[a]!.pixels, frames[b]!.pixels);
  const changes = frames.map((_, n) => (n > 0 ? between(n - 1, n) : 0));
  const isCut = ({ time, pixels }: SmallFrame, n: number) => {
    const amount = changes[n]!;
    if (amount < LEAST_CHANGE) return false;
    const near = [...frames.keys()].filter(
      (other) => other !== n && Math.abs(frames[other]!.time - time) <= reach,
    );
    // The largest other change may be another cut.
    const movement = near.map((other) => changes[other]!).sort((a, b) => b - a)[1] ?? 0;
    if (amount < LEAST_CHANGE + TIMES_THE_MOVEMENT * movement) return false;
    // After a flash, the picture comes back.
    if (near.some((other) => (other < n ? between(other, n) : between(n - 1, other)) < amount / 2))
      return false;
    return !isRelit(frames[n - 1]!.pixels, pixels, amount);
  };
  return frames.filter(isCut).map(({ time }) => time);
}
