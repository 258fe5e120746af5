/**
 * Frees arrays' memory now, and empties every other view of it. The collector would let a hundred megabytes
 * gather first, and a long recording would then need more memory than a short one.
 */
export function release(...arrays: ArrayBufferView[]): void {
  for (const { buffer } of arrays) if (buffer instanceof ArrayBuffer && !buffer.detached) buffer.transfer(0);
}
