export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let n = 0; n < a.length; n++) sum += a[n]! * b[n]!;
  return sum;
}

export const cosine = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);

export function toUnitLength(vector: ArrayLike<number>): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return new Float32Array(vector).map((value) => value / length);
}

/** The same direction at one byte a dimension. Length is not kept, so compare such vectors by cosine. */
export function toBytes(vector: Float32Array): Int8Array {
  const scale = 127 / (vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) || 1);
  return new Int8Array(vector.map((value) => Math.round(value * scale)));
}
