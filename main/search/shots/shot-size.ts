import { captionBank } from '../../../native-models/caption-bank.ts';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import { SHOT_SIZES, type ShotSize } from '../../base/shots.ts';
import { toChance } from '../odds.ts';

const NEAR =
  `a close-up; an extreme close-up shot; a close-up photo; a close-up of a face; a head and shoulders portrait;
  a close-up of hands; a close-up of an object; a close-up of an animal's head; a macro photo of a detail`.split(
    /;\s+/,
  );
const FAR =
  `a wide shot; a long shot from far away; a wide view; a small figure far away; people in the distance;
  a wide view of a room; a wide view of a street; an animal far away in a landscape; a panoramic view of a place`.split(
    /;\s+/,
  );

/** The nearness at which a wide shot becomes a medium one, and that a close-up. */
const EDGES = { wide: 0, close: 0.016 };
const SLOPE = 120;

/** A picture's nearness is its unit vector's dot product with this: how much better near captions fit it than far ones. */
export async function nearnessAxis(models: Models, job: Job): Promise<Float32Array> {
  const vectors = await captionBank(models, job, [...NEAR, ...FAR]);
  const weightOf = (n: number) => (n < NEAR.length ? 1 / NEAR.length : -1 / FAR.length);
  return vectors[0]!.map((_, k) => vectors.reduce((sum, vector, n) => sum + weightOf(n) * vector[k]!, 0));
}

/** From 0 to 1, and over a half for just one size. */
export function fitToSize(size: ShotSize, nearness: number): number {
  const [wide, close] = [EDGES.wide - nearness, nearness - EDGES.close];
  return toChance(SLOPE * (size === 'wide' ? wide : size === 'close-up' ? close : -Math.max(wide, close)));
}

export const sizeAt = (nearness: number): ShotSize =>
  SHOT_SIZES.find((size) => fitToSize(size, nearness) >= 0.5)!;
