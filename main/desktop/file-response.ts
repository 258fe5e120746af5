import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { parse as parseRange } from 'range-parser';

const CHUNK_BYTES = 512 * 1024;

/** A file, or the part of it that a Range header asks for. Chromium cannot seek without 206 answers. */
export async function fileResponse(path: string, rangeHeader: string | null): Promise<Response> {
  const file = await open(path);
  const { size } = await file.stat();
  const range = rangeHeader === null ? undefined : parseRange(size, rangeHeader).ranges[0];
  if (rangeHeader !== null && !range) {
    await file.close();
    return new Response(null, { status: 416, headers: { 'Content-Range': `bytes */${size}` } });
  }
  const body = Readable.toWeb(file.createReadStream({ ...range, highWaterMark: CHUNK_BYTES }));
  return new Response(body as ReadableStream, {
    status: range ? 206 : 200,
    headers: {
      'Accept-Ranges': 'bytes',
      // Chromium finds the real format from the bytes. This only keeps it from being taken for a page.
      'Content-Type': 'video/mp4',
      'Content-Length': String(range ? range.end - range.start + 1 : size),
      ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
    },
  });
}
