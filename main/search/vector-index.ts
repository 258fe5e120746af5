import { scannerFor } from '../../native-models/dot-products.ts';
import type { PackedVectors } from '../../native-models/vectors.ts';
import type { Channel } from '../base/evidence.ts';
import type { Analysis } from '../library/analyses.ts';
import type { Library } from '../library/library.ts';
import type { VectorPack } from '../library/vector-packs.ts';
import type { Scope } from './hit.ts';

/** One asset's evidence in one channel, in time order. It never changes: newer evidence makes a new track. */
export interface Track extends VectorPack {
  assetId: number;
  width: number;
}

export interface ScoredTrack {
  track: Track;
  /** The cosine of each of its rows with the query. */
  scores: Float32Array;
}

/** Vectors of many short tracks, end to end, so that a library of clips is scanned in few calls. */
interface Slab extends PackedVectors {
  rows: number;
}

const SLAB_ROWS = 8192;
/** A track of this many rows is worth a call of its own. */
const LONG_TRACK_ROWS = 512;
/** Up to this many assets are scanned one by one; for more, scanning their slabs is quicker. */
const FEW_TRACKS = 64;

/** A row's vector at unit length. */
export function vectorAt({ vectors, width, scales }: Track, row: number): Float32Array {
  const [vector, scale] = [new Float32Array(width), scales[row]!];
  for (let n = 0; n < width; n++) vector[n] = (vectors[row * width + n]! - 128) * scale;
  return vector;
}

const rowsOf = ({ vectors, scales }: Slab, first: number, end: number): PackedVectors => {
  const width = vectors.length / scales.length;
  return { vectors: vectors.subarray(first * width, end * width), scales: scales.subarray(first, end) };
};

/** A copy in memory of one channel's vectors, which follows the library as it grows. */
export class VectorIndex {
  readonly #library: Library;
  readonly #channel: Channel;
  readonly #idsOf?: (assetId: number) => Set<number>;
  readonly #tracks = new Map<number, { stamp: string; track?: Track; slab?: Slab }>();
  #serving = new Map<number, Analysis>();
  #all?: Track[];
  #slab?: Slab;
  #revision?: string;

  /** With `idsOf`, only those rows of each asset are in it. */
  constructor(library: Library, channel: Channel, idsOf?: (assetId: number) => Set<number>) {
    this.#idsOf = idsOf;
    this.#library = library;
    this.#channel = channel;
  }

  /** The tracks in scope that have any evidence. Each is read when it is first wanted. */
  tracks(scope: Scope): Track[] {
    this.#refresh();
    const tracksOf = (assetIds: Iterable<number>) => [...assetIds].flatMap((id) => this.#trackOf(id) ?? []);
    return scope ? tracksOf(scope) : (this.#all ??= tracksOf(this.#serving.keys()));
  }

  async score(query: Float32Array, scope: Scope): Promise<ScoredTrack[]> {
    const tracks = this.tracks(scope).filter(({ width }) => width === query.length);
    const slabs =
      tracks.length > FEW_TRACKS ? tracks.map(({ assetId }) => this.#tracks.get(assetId)!.slab) : [];
    const scan = scannerFor([query]);
    const scanned = new Map<Slab, Float32Array>();
    const scored: ScoredTrack[] = [];
    for (const [n, track] of tracks.entries()) {
      const slab = slabs[n];
      if (slab && !scanned.has(slab)) scanned.set(slab, await scan(rowsOf(slab, 0, slab.rows)));
      const first = track.vectors.byteOffset / track.width;
      const scores = slab ? scanned.get(slab)!.subarray(first, first + track.ids.length) : await scan(track);
      scored.push({ track, scores });
    }
    return scored;
  }

  #refresh(): void {
    const revision = this.#library.revision();
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#all = undefined;
    this.#serving = new Map(
      this.#library.analyses.serving(this.#channel).map((analysis) => [analysis.assetId, analysis]),
    );
    for (const [assetId, { stamp }] of this.#tracks) {
      if (stamp !== stampOf(this.#serving.get(assetId))) this.#tracks.delete(assetId);
    }
  }

  #trackOf(assetId: number): Track | undefined {
    const analysis = this.#serving.get(assetId);
    if (analysis && !this.#tracks.has(assetId))
      this.#tracks.set(assetId, { stamp: stampOf(analysis), ...this.#read(analysis) });
    return this.#tracks.get(assetId)?.track;
  }

  #read({ id, assetId, complete }: Analysis): { track?: Track; slab?: Slab } {
    const pack = this.#library.vectorPacks.read(id, this.#idsOf?.(assetId));
    const rows = pack.ids.length;
    if (rows === 0) return {};
    const track = { ...pack, assetId, width: pack.vectors.length / rows };
    // A track that is still growing will be read again, and must not leave dead rows among the others.
    if (!complete || rows >= LONG_TRACK_ROWS) return { track };
    const size = SLAB_ROWS * track.width;
    if (this.#slab?.vectors.length !== size || this.#slab.rows + rows > SLAB_ROWS)
      this.#slab = { vectors: new Uint8Array(size), scales: new Float32Array(SLAB_ROWS), rows: 0 };
    const slab = this.#slab;
    const place = rowsOf(slab, slab.rows, (slab.rows += rows));
    place.vectors.set(pack.vectors);
    place.scales.set(pack.scales);
    return { track: { ...track, ...place }, slab };
  }
}

const stampOf = (analysis?: Analysis) =>
  `${analysis?.id} ${analysis?.reached} ${analysis?.complete} ${analysis?.edits}`;
