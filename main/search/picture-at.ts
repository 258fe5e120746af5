import { unless } from '../base/errors.ts';
import { type Asset, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { readFilmstrip } from '../media/previews.ts';

/** A JPEG of the frame at `time`, within `box` pixels. Where the file cannot be read, a thumbnail has to do. */
export async function pictureAt(
  library: Library,
  asset: Asset,
  { time, box }: { time: number; box: number },
  signal: AbortSignal,
): Promise<Uint8Array | undefined> {
  const { path, online } = locate(asset);
  const frame = { start: time, end: time, count: 1, box };
  const jpeg = online
    ? await readFilmstrip({ path, media: asset.media }, frame, signal).catch(unless('unreadable-media'))
    : undefined;
  return jpeg?.length ? jpeg : library.evidence.thumbnail(asset.id, time);
}
