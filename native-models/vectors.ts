export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let n = 0; n < a.length; n++) sum += a[n]! * b[n]!;
  return sum;
}

export const cosine = (a: ArrayLike<number>, b: ArrayLike<number>): number =>
  dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);

export function toUnitLength(vector: ArrayLike<number>): Float32Array {
  const unit = new Float32Array(vector);
  const scale = 1 / (Math.sqrt(dot(unit, unit)) || 1);
  for (let n = 0; n < unit.length; n++) unit[n]! *= scale;
  return unit;
}

/** The same direction at one byte a dimension. Length is not kept, so compare such vectors by cosine. */
export const toBytes = (vector: Float32Array): Int8Array => toBytesUpTo(127, vector);

export function toBytesUpTo(largestByte: number, vector: Float32Array): Int8Array {
  let largest = 0;
  for (let n = 0; n < vector.length; n++) largest = Math.max(largest, Math.abs(vector[n]!));
  const [bytes, scale] = [new Int8Array(vector.length), largestByte / (largest || 1)];
  for (let n = 0; n < vector.length; n++) bytes[n] = Math.round(vector[n]! * scale);
  return bytes;
}

/** Vectors of one width, in the form that is quickest to scan. */
export interface PackedVectors {
  /** Their bytes end to end, each moved up by 128. */
  vectors: Uint8Array;
  /** One over each vector's length. */
  scales: Float32Array;
}

/** Bytes that come unsigned, as from the database, are read as signed. */
export function packVectors(rows: (Int8Array | Uint8Array)[]): PackedVectors {
  const width = rows[0]?.length ?? 0;
  const [vectors, scales] = [new Uint8Array(rows.length * width), new Float32Array(rows.length)];
  for (const [row, bytes] of rows.entries()) {
    vectors.set(bytes, row * width);
    let squares = 0;
    for (let n = row * width; n < (row + 1) * width; n++) squares += ((vectors[n]! ^= 0x80) - 128) ** 2;
    scales[row] = 1 / Math.sqrt(squares || 1);
  }
  return { vectors, scales };
}

/** Each row at unit length. They share one buffer, since making thousands takes longer than filling them. */
export function unpackVectors({ vectors, scales }: PackedVectors): Float32Array[] {
  const [all, width] = [new Float32Array(vectors.length), vectors.length / scales.length];
  return Array.from(scales, (scale, row) => {
    for (let n = row * width; n < (row + 1) * width; n++) all[n] = (vectors[n]! - 128) * scale;
    return all.subarray(row * width, (row + 1) * width);
  });
}
