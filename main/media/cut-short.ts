import { type FileHandle, open } from 'node:fs/promises';

/** A fragmented file has boxes without end, and states no length for them to fall short of. */
const MOST_BOXES = 16;
/** Writers disagree about padding and about whether a header counts. */
const SLACK_BYTES = 1024;
const SEGMENT = Buffer.of(0x18, 0x53, 0x80, 0x67);

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
}

async function endOfBoxes(file: FileHandle, size: number): Promise<number> {
  let end = 0;
  for (let n = 0; n < MOST_BOXES && end < size; n++) {
    const head = await readAt(file, end, 16);
    const length = head.readUInt32BE() === 1 ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE();
    // Some phones append data of their own after the last box.
    if (length < 8 || (end + length > size && head.toString('latin1', 4, 8) !== 'mdat')) break;
    end += length;
  }
  return end;
}

async function statedSize(file: FileHandle, container: string, size: number): Promise<number> {
  if (container.startsWith('mov')) return endOfBoxes(file, size);
  const head = await readAt(file, 0, 128);
  // All ones stands for a size that was not known when the header was written.
  if (head.toString('latin1', 0, 4) === 'RIFF') return head.readInt32LE(4) === -1 ? 0 : head.readUInt32LE(4);
  const segment = container.startsWith('matroska') ? head.subarray(0, 100).indexOf(SEGMENT) : -1;
  return segment > 0 && head.readUInt16BE(segment + 4) === 0x0100 ? head.readUIntBE(segment + 6, 6) : 0;
}

/** Whether the file is smaller than its own header says, as after a copy that was broken off. */
export async function isCutShort(path: string, container: string): Promise<boolean> {
  await using file = await open(path);
  const { size } = await file.stat();
  return (await statedSize(file, container, size)) > size + SLACK_BYTES;
}
