import { setTimeout as sleep } from 'node:timers/promises';
import { toQuery } from '../../native-models/dot-products.ts';
import { VectorSlab } from '../../native-models/vector-slab.ts';
import type { Channel } from '../base/evidence.ts';
import type { Analysis } from '../library/analyses.ts';
import type { Library } from '../library/library.ts';
import type { VectorPack } from '../library/vector-packs.ts';
import type { Scope } from './hit.ts';

/** One asset's evidence in one channel, in time order. It never changes: newer evidence makes a new track. */
export interface Track extends Pick<VectorPack, 'ids' | 'starts' | 'ends'> {
  assetId: number;
  width: number;
  /** Its vectors are this slab's rows from `first` on. */
  slab: VectorSlab;
  first: number;
}

export interface ScoredTrack {
  track: Track;
  /** The cosine of each of its rows with the query. */
  scores: Float32Array;
}

/** Many tracks share a slab, so that a library of clips is scanned in few calls. */
const SLAB_ROWS = 16_384;
/** Up to this many assets are scanned one by one; for more, scanning their slabs is quicker. */
const FEW_TRACKS = 64;
/** Slabs are turned once the search that loaded them has had its answer. */
const TURNING_DELAY_MILLISECONDS = 200;

/** A row's vector at unit length. */
export const vectorAt = ({ slab, first }: Track, row: number): Float32Array => slab.vectorAt(first + row);

/** A copy in memory of one channel's vectors, which follows the library as it grows. */
export class VectorIndex {
  readonly #library: Library;
  readonly #channel: Channel;
  readonly #idsOf?: (assetId: number) => Set<number>;
  readonly #tracks = new Map<number, { stamp: string; track?: Track }>();
  #serving = new Map<number, Analysis>();
  #all?: Track[];
  #slab?: VectorSlab;
  /** Slabs that are full, and not yet turned. */
  #full: VectorSlab[] = [];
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
    const asked = toQuery([query]);
    const scanned = new Map<VectorSlab, Float32Array>();
    const scored: ScoredTrack[] = [];
    for (const track of tracks) {
      const { slab, first, ids } = track;
      if (tracks.length > FEW_TRACKS && !scanned.has(slab)) scanned.set(slab, await slab.scan(asked));
      const scores =
        scanned.get(slab)?.subarray(first, first + ids.length) ??
        (await slab.scan(asked, first, first + ids.length));
      scored.push({ track, scores });
    }
    void this.#turnFullSlabs();
    return scored;
  }

  /** One at a time, between other work. It does not keep the process alive. */
  async #turnFullSlabs(): Promise<void> {
    for (const [n, slab] of this.#full.splice(0).entries()) {
      await sleep(n === 0 ? TURNING_DELAY_MILLISECONDS : 0, undefined, { ref: false });
      await slab.turn();
    }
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
      this.#tracks.set(assetId, { stamp: stampOf(analysis), track: this.#read(analysis) });
    return this.#tracks.get(assetId)?.track;
  }

  #read({ id, assetId, complete }: Analysis): Track | undefined {
    const pack = this.#library.vectorPacks.read(id, this.#idsOf?.(assetId));
    const { ids, starts, ends } = pack;
    if (ids.length === 0) return undefined;
    const track = { assetId, ids, starts, ends, width: pack.vectors.length / ids.length };
    const first = complete ? this.#slab?.add(pack) : undefined;
    if (first !== undefined) return { ...track, slab: this.#slab!, first };
    // A track that is still growing will be read again, and must not leave dead rows among the others.
    const slab = new VectorSlab(track.width, Math.max(complete ? SLAB_ROWS : 0, ids.length));
    if (complete) {
      if (this.#slab) this.#full.push(this.#slab);
      this.#slab = slab;
    }
    return { ...track, slab, first: slab.add(pack)! };
  }
}

const stampOf = (analysis?: Analysis) =>
  `${analysis?.id} ${analysis?.reached} ${analysis?.complete} ${analysis?.edits}`;
