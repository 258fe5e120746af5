export const clamp = (value: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, value));

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let n = 0; n < values.length; n++) total += values[n]!;
  return total;
}

export const mean = (values: ArrayLike<number>): number => sum(values) / values.length;

/** The lower of the middle two, and zero of none. */
export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
