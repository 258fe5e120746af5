import { type RowMeasures, toBlocks } from '../../native-models/vector-blocks.ts';
import type { VectorRow } from './evidence.ts';

/** One asset's vectors in one channel, in time order. */
export interface TrackRows {
  assetId: number;
  rows: VectorRow[];
}

/** The tracks of many assets end to end, so that a library of clips is scanned in few calls. */
export interface SlabLayout extends RowMeasures {
  width: number;
  /** Track n is this asset's, and has the rows from `firsts[n]` up to `firsts[n + 1]`. */
  assetIds: Uint32Array;
  firsts: Uint32Array;
  /** The evidence that each row stands for. */
  ids: Uint32Array;
  starts: Float64Array;
  ends: Float64Array;
}

/** A slab is closed by the track that takes it past this. */
export const SLAB_ROWS = 16_384;

export interface LaidSlab<Track> {
  tracks: Track[];
  layout: SlabLayout;
  blocks: Int8Array;
}

function lay<Track extends TrackRows>(tracks: Track[], width: number): LaidSlab<Track> {
  const filled = tracks.filter(({ rows }) => rows.length > 0);
  const all = filled.flatMap(({ rows }) => rows);
  const firsts = new Uint32Array(filled.length + 1);
  for (const [n, { rows }] of filled.entries()) firsts[n + 1] = firsts[n]! + rows.length;
  const { blocks, ...measures } = toBlocks(
    all.map(({ vector }) => vector),
    width,
  );
  const layout = {
    width,
    assetIds: new Uint32Array(filled.map(({ assetId }) => assetId)),
    firsts,
    ids: new Uint32Array(all.map(({ id }) => id)),
    starts: new Float64Array(all.map(({ start }) => start)),
    ends: new Float64Array(all.map(({ end }) => end)),
    ...measures,
  };
  return { tracks, layout, blocks };
}

/** Lays tracks out in as few slabs as hold them. It reads no further than the slab that it gives. */
export function* laySlabs<Track extends TrackRows>(tracks: Iterable<Track>): Generator<LaidSlab<Track>> {
  let [held, rows, width]: [Track[], number, number] = [[], 0, 0];
  for (const track of tracks) {
    const own = track.rows[0]?.vector.length ?? width;
    if (rows >= SLAB_ROWS || (rows > 0 && own !== width)) {
      yield lay(held, width);
      [held, rows] = [[], 0];
    }
    held.push(track);
    [rows, width] = [rows + track.rows.length, own];
  }
  if (held.length > 0) yield lay(held, width);
}
