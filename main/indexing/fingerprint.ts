import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import type { MediaInfo } from '../base/media-info.ts';
import type { FileStamp } from '../library/assets.ts';

type Block = [position: number, length: number];

/** Containers keep their dates, identifiers and frame sizes at one end or the other. */
const END_BYTES = 128 * 1024;
const BLOCK_BYTES = 8 * 1024;
const BLOCKS = 32;

/** A change in one of these moves no other byte, so it can hide between the blocks of a fingerprint. */
const FIXED_SIZE_CODECS = /^(pcm_.*|dnxhd|dvvideo|rawvideo|v210|r210|bmp|tiff)$/;
const DETAIL_BYTES = 2048;
const DETAILS_A_SECOND = { picture: 2, sound: 10 };
const MOST_DETAILS = 50_000;
const READS_AT_ONCE = 32;

const spread = (count: number, length: number, from: number, to: number): Block[] =>
  Array.from({ length: count }, (_, n) => [
    from + Math.floor(((n + 0.5) * (to - from - length)) / count),
    length,
  ]);

const isReadWhole = (size: number) => size <= 2 * END_BYTES + BLOCKS * BLOCK_BYTES;

async function digestOf({ path, size }: Omit<FileStamp, 'modified'>, blocks: Block[]): Promise<string> {
  await using file = await open(path);
  const hash = createHash('sha256').update(`${size}:`);
  for (let first = 0; first < blocks.length; first += READS_AT_ONCE) {
    const reads = blocks
      .slice(first, first + READS_AT_ONCE)
      .map(([position, length]) => file.read(Buffer.allocUnsafe(length), 0, length, position));
    for (const { buffer, bytesRead } of await Promise.all(reads)) hash.update(buffer.subarray(0, bytesRead));
  }
  return hash.digest('base64url');
}

/** Names a file's content from its size, both its ends and blocks spread between them: half a megabyte in all. */
export function fingerprintOf(path: string, size: number): Promise<string> {
  const tail = size - END_BYTES;
  return digestOf(
    { path, size },
    isReadWhole(size)
      ? [[0, size]]
      : [[0, END_BYTES], ...spread(BLOCKS, BLOCK_BYTES, END_BYTES, tail), [tail, END_BYTES]],
  );
}

/** What is added to the fingerprint of footage whose frames are all one size: a little of every moment of it. */
export async function detailOf(file: FileStamp, { video, audio, duration }: MediaInfo): Promise<string> {
  if (isReadWhole(file.size) || !FIXED_SIZE_CODECS.test((video ?? audio[0]!).codec)) return '';
  const wanted = video?.still
    ? file.size / (16 * DETAIL_BYTES)
    : duration * DETAILS_A_SECOND[video ? 'picture' : 'sound'];
  return `.${await digestOf(file, spread(Math.min(MOST_DETAILS, Math.ceil(wanted)), DETAIL_BYTES, 0, file.size))}`;
}
