import { release } from '../base/memory.ts';

/** Cuts a stream into blocks of `size` bytes, each in a buffer of its own. The last may be shorter. It uses up the stream's chunks. */
export async function* blocksOf(
  stream: AsyncIterable<Uint8Array>,
  size: number,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let block = new Uint8Array(size);
  let filled = 0;
  for await (const whole of stream) {
    for (let chunk = whole; chunk.length > 0;) {
      const taken = chunk.subarray(0, size - filled);
      block.set(taken, filled);
      filled += taken.length;
      chunk = chunk.subarray(taken.length);
      if (filled < size) continue;
      yield block;
      [block, filled] = [new Uint8Array(size), 0];
    }
    // A small chunk may be part of Node's shared pool.
    if (whole.length === whole.buffer.byteLength) release(whole);
  }
  if (filled > 0) yield block.subarray(0, filled);
}
