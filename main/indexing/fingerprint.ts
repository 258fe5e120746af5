import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

/** Containers keep their dates, identifiers and frame sizes at one end or the other. */
const END_BYTES = 128 * 1024;
const BLOCK_BYTES = 8 * 1024;
const BLOCKS = 32;

/** Names a file's content from its size, both its ends and blocks spread between them. A small file is read whole. */
export async function fingerprintOf(path: string, size: number): Promise<string> {
  const between = size - 2 * END_BYTES;
  const samples =
    between <= BLOCKS * BLOCK_BYTES
      ? [[0, size]]
      : [
          [0, END_BYTES],
          ...Array.from({ length: BLOCKS }, (_, n) => [
            END_BYTES + Math.floor((n * between) / BLOCKS),
            BLOCK_BYTES,
          ]),
          [size - END_BYTES, END_BYTES],
        ];
  await using file = await open(path);
  const hash = createHash('sha256').update(`${size}:`);
  for (const [position, length] of samples) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length!), 0, length, position);
    hash.update(buffer.subarray(0, bytesRead));
  }
  return hash.digest('base64url');
}
