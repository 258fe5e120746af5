export function dot(a: Float32Array, b: Float32Array): number {
  // Each addition waits for the last one to the same sum, so there are four.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let n = 0;
  for (; n + 3 < a.length; n += 4) {
    first += a[n]! * b[n]!;
    second += a[n + 1]! * b[n + 1]!;
    third += a[n + 2]! * b[n + 2]!;
    fourth += a[n + 3]! * b[n + 3]!;
  }
  for (; n < a.length; n++) first += a[n]! * b[n]!;
  return first + second + third + fourth;
}

/** Adds `vector`, times `factor`, to `total`, and returns that. */
export function addTo(total: Float32Array, vector: Float32Array, factor = 1): Float32Array {
  for (let n = 0; n < total.length; n++) total[n]! += vector[n]! * factor;
  return total;
}

export function cosine(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let shared = 0;
  let squaresOfA = 0;
  let squaresOfB = 0;
  for (let n = 0; n < a.length; n++) {
    shared += a[n]! * b[n]!;
    squaresOfA += a[n]! * a[n]!;
    squaresOfB += b[n]! * b[n]!;
  }
  return shared / (Math.sqrt(squaresOfA * squaresOfB) || 1);
}

/** Brings `vector` itself to unit length. */
export function normalise(vector: Float32Array): Float32Array {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let n = 0; n < vector.length; n++) vector[n]! *= scale;
  return vector;
}

export const toUnitLength = (vector: ArrayLike<number>): Float32Array => normalise(new Float32Array(vector));

/** The same direction at one byte a dimension. Length is not kept, so compare such vectors by cosine. */
export const toBytes = (vector: Float32Array): Int8Array => toBytesUpTo(127, vector);

export function toBytesUpTo(largestByte: number, vector: Float32Array): Int8Array {
  let largest = 0;
  for (let n = 0; n < vector.length; n++) if (Math.abs(vector[n]!) > largest) largest = Math.abs(vector[n]!);
  const [bytes, scale] = [new Int8Array(vector.length), largestByte / (largest || 1)];
  // This rounds, several times as fast as Math.round.
  for (let n = 0; n < vector.length; n++) bytes[n] = ((vector[n]! * scale + 128.5) | 0) - 128;
  return bytes;
}

export function inverseLengthOf(bytes: Int8Array): number {
  let squares = 0;
  for (let n = 0; n < bytes.length; n++) squares += bytes[n]! * bytes[n]!;
  return 1 / Math.sqrt(squares || 1);
}

/**
 * Stored vectors of one width, at unit length. Their bytes come unsigned, and are read as signed. They share one
 * buffer, since making thousands takes longer than filling them.
 */
export function fromStoredBytes(rows: Uint8Array[]): Float32Array[] {
  const width = rows[0]?.length ?? 0;
  const all = new Float32Array(rows.length * width);
  return rows.map(({ buffer, byteOffset }, row) => {
    const vector = all.subarray(row * width, (row + 1) * width);
    vector.set(new Int8Array(buffer, byteOffset, width));
    return normalise(vector);
  });
}

/** Adds a stored vector, at a length of `weight`, to `total`. */
export function addStoredTo(
  total: Float32Array,
  { buffer, byteOffset, length }: Uint8Array,
  weight = 1,
): void {
  const bytes = new Int8Array(buffer, byteOffset, length);
  const scale = weight * inverseLengthOf(bytes);
  for (let n = 0; n < length; n++) total[n]! += bytes[n]! * scale;
}
