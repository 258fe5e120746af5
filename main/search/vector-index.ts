import { dotProducts, type OffsetBytes, toOffsetBytes } from '../../native-models/dot-products.ts';
import { dot, toBytes } from '../../native-models/vectors.ts';
import type { Channel } from '../base/evidence.ts';
import type { Analysis } from '../library/analyses.ts';
import type { Library } from '../library/library.ts';
import type { Scope } from './hit.ts';

/** One asset's evidence in one channel, in time order. It never changes: newer evidence makes a new track. */
export interface Track {
  assetId: number;
  ids: number[];
  starts: number[];
  ends: number[];
  width: number;
  vectors: OffsetBytes;
  /** One over each vector's length. */
  scales: Float32Array;
}

export interface ScoredTrack {
  track: Track;
  /** The cosine of each of its rows with the query. */
  scores: Float32Array;
}

/** Vectors of many tracks, end to end, so that a library of short clips is scanned in few calls. */
interface Slab {
  bytes: OffsetBytes;
  used: number;
}

const SLAB_BYTES = 2 ** 23;
/** Up to this many assets are scanned one by one; for more, scanning everything is quicker. */
const FEW_TRACKS = 64;

/** A row's vector at unit length. */
export const vectorAt = ({ vectors, width, scales }: Track, row: number): Float32Array =>
  new Float32Array(vectors.subarray(row * width, (row + 1) * width)).map(
    (byte) => (byte - 128) * scales[row]!,
  );

/** A copy in memory of one channel's vectors, which follows the library as it grows. */
export class VectorIndex {
  readonly #library: Library;
  readonly #channel: Channel;
  readonly #tracks = new Map<number, { stamp: string; track?: Track; slab?: Slab }>();
  #serving = new Map<number, Analysis>();
  #slab?: Slab;
  #revision?: string;

  constructor(library: Library, channel: Channel) {
    this.#library = library;
    this.#channel = channel;
  }

  /** The tracks in scope that have any evidence. Each is read when it is first wanted. */
  tracks(scope: Scope): Track[] {
    this.#refresh();
    return [...(scope ?? this.#serving.keys())].flatMap((assetId) => this.#trackOf(assetId) ?? []);
  }

  async score(query: Float32Array, scope: Scope): Promise<ScoredTrack[]> {
    const tracks = this.tracks(scope).filter(({ width }) => width === query.length);
    const slabs = tracks.map(({ assetId }) => this.#tracks.get(assetId)!.slab!);
    const bytes = toBytes(query);
    const [asked, scale] = [toOffsetBytes(bytes), 1 / Math.sqrt(dot(bytes, bytes))];
    const productsOf = (rows: OffsetBytes) => dotProducts(rows, asked, query.length);
    const scanned = new Map<Slab, Float32Array>();
    const scored: ScoredTrack[] = [];
    for (const [n, track] of tracks.entries()) {
      const slab = slabs[n]!;
      let scores: Float32Array;
      if (tracks.length <= FEW_TRACKS) {
        scores = await productsOf(track.vectors);
      } else {
        if (!scanned.has(slab)) scanned.set(slab, await productsOf(slab.bytes.subarray(0, slab.used)));
        const first = track.vectors.byteOffset / track.width;
        scores = scanned.get(slab)!.subarray(first, first + track.ids.length);
      }
      for (let row = 0; row < scores.length; row++) scores[row]! *= scale * track.scales[row]!;
      scored.push({ track, scores });
    }
    return scored;
  }

  #refresh(): void {
    const revision = this.#library.revision();
    if (revision === this.#revision) return;
    this.#revision = revision;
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
    const rows = this.#library.evidence.vectors(id);
    const width = rows[0]?.vector.length;
    if (!width) return {};
    const size = rows.length * width;
    const room = (bytes: number): Slab => ({ bytes: new Uint8Array(bytes), used: 0 });
    if (complete && (!this.#slab || this.#slab.used + size > this.#slab.bytes.length))
      this.#slab = room(Math.max(SLAB_BYTES, size));
    // A track that is still growing will be read again, and must not leave dead rows among the others.
    const slab = complete ? this.#slab! : room(size);
    const vectors = slab.bytes.subarray(slab.used, (slab.used += size));
    const scales = new Float32Array(rows.length).map((_, row) => {
      const { vector } = rows[row]!;
      let squares = 0;
      for (let n = 0; n < width; n++) {
        vectors[row * width + n] = vector[n]! ^ 0x80;
        squares += ((vector[n]! << 24) >> 24) * ((vector[n]! << 24) >> 24);
      }
      return 1 / Math.sqrt(squares || 1);
    });
    const [ids, starts, ends] = [
      rows.map((row) => row.id),
      rows.map((row) => row.start),
      rows.map((row) => row.end),
    ];
    return { track: { assetId, ids, starts, ends, width, vectors, scales }, slab };
  }
}

const stampOf = (analysis?: Analysis) =>
  `${analysis?.id} ${analysis?.reached} ${analysis?.complete} ${analysis?.edits}`;
