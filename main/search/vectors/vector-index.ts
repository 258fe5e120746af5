import { totalmem } from 'node:os';
import type { Channel } from '../../base/evidence.ts';
import { sum } from '../../base/numbers.ts';
import type { Analysis } from '../../library/analyses.ts';
import type { Library } from '../../library/library.ts';
import { laySlabs, SLAB_ROWS } from '../../library/slab-layout.ts';
import type { Scope } from '../hit.ts';
import { READ_AT_ONCE } from './scan.ts';
import { Selection } from './selection.ts';
import { Slab } from './slab.ts';

/** Part of a channel: in some assets, the evidence with some ids. */
export interface Subset {
  assets(): Iterable<number>;
  idsOf(assetId: number): Set<number>;
}

/** Past this share of the computer's memory, a channel's slabs stay in their files. */
const MEMORY_SHARE = 0.2;
/** Slabs of analyses that have not been packed are joined when there are more than this. */
const MOST_LOOSE_SLABS = 32;

const stampOf = ({ id, reached, complete, edits }: Analysis) => `${id} ${reached} ${complete} ${edits}`;

/** One channel's vectors, which follow the library as it grows. */
export class VectorIndex {
  readonly #library: Library;
  readonly #channel: Channel;
  readonly #subset?: Subset;
  #packed = new Map<string, Slab>();
  /** Made from evidence, each with the stamps of its analyses. */
  #loose = new Map<Slab, string[]>();
  #selections = new WeakMap<object, Selection>();
  #revision?: string;
  /** Read from their files, and not yet loaded. */
  readonly #unloaded = new Set<Slab>();

  constructor(library: Library, channel: Channel, subset?: Subset) {
    this.#library = library;
    this.#channel = channel;
    this.#subset = subset;
  }

  /** The tracks in scope that have any evidence. */
  select(scope: Scope): Selection {
    const revision = this.#library.revision();
    if (revision !== this.#revision) this.#library.atOneInstant(() => this.#refresh());
    this.#revision = revision;
    let selection = this.#selections.get(scope ?? this);
    if (!selection) {
      selection = new Selection(this.#slabs(), scope);
      this.#selections.set(scope ?? this, selection);
    }
    return selection;
  }

  /** Each row's cosine with `query`. */
  async score(selection: Selection, query: Float32Array): Promise<Float32Array & Disposable> {
    for (const slab of selection.slabs) if (!slab.isLoaded) this.#unloaded.add(slab);
    return selection.score(query);
  }

  /** Brings a few of the slabs that searches have read into memory. Returns whether more are waiting. */
  async loadSome(): Promise<boolean> {
    const packed = [...this.#packed.values()];
    const next = [...this.#unloaded].slice(0, READ_AT_ONCE);
    for (const slab of next) this.#unloaded.delete(slab);
    const loaded = sum(packed.map(({ isLoaded, bytes }) => (isLoaded ? bytes : 0)));
    // If a file has gone, its next use makes it again.
    if (loaded < MEMORY_SHARE * totalmem())
      await Promise.allSettled(next.filter((slab) => packed.includes(slab)).map((slab) => slab.load()));
    return this.#unloaded.size > 0;
  }

  #slabs(): Slab[] {
    return [...this.#packed.values(), ...this.#loose.keys()];
  }

  #refresh(): void {
    const { slabs, analyses } = this.#library;
    const before = this.#slabs();
    const open = (name: string) => {
      const layout = slabs.layoutOf(name);
      return new Slab(layout, { path: slabs.pathOf(name), remake: () => slabs.blocksOf(layout) });
    };
    const names = this.#subset ? [] : slabs.names(this.#channel);
    this.#packed = new Map(names.map((name) => [name, this.#packed.get(name) ?? open(name)]));
    this.#follow(
      this.#subset
        ? [...this.#subset.assets()].flatMap((id) => analyses.servingFor(id, this.#channel) ?? [])
        : analyses.unpacked(this.#channel),
    );
    const after = this.#slabs();
    if (after.length !== before.length || after.some((slab, n) => slab !== before[n]))
      this.#selections = new WeakMap();
  }

  /** Makes the loose slabs hold just these analyses, reading as few as it can. */
  #follow(analyses: Analysis[]): void {
    const unread = new Map(analyses.map((analysis) => [stampOf(analysis), analysis]));
    const small = [...this.#loose.keys()].filter(({ layout }) => layout.ids.length < SLAB_ROWS);
    if (small.length > MOST_LOOSE_SLABS) for (const slab of small) this.#loose.delete(slab);
    for (const [slab, stamps] of this.#loose) {
      if (stamps.every((stamp) => unread.has(stamp))) for (const stamp of stamps) unread.delete(stamp);
      else this.#loose.delete(slab);
    }
    const read = (analysis: Analysis) => {
      const only = this.#subset?.idsOf(analysis.assetId);
      const rows = this.#library.evidence.vectors(analysis.id).filter(({ id }) => only?.has(id) ?? true);
      return { ...analysis, rows };
    };
    // A track that is still growing will be read again, and must not take others with it.
    for (const group of Map.groupBy(unread.values(), ({ id, complete }) => (complete ? 0 : id)).values()) {
      for (const { tracks, layout, blocks } of laySlabs(group.values().map(read)))
        this.#loose.set(new Slab(layout, blocks), tracks.map(stampOf));
    }
  }
}
