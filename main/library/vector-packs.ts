import { type PackedVectors, packVectors } from '../../native-models/vectors.ts';
import { type Connection, Store } from './database.ts';
import type { EvidenceStore } from './evidence.ts';

export const VECTOR_PACK_TABLES = `
  -- A finished analysis's vectors again, in one row, since millions of rows take many seconds to read.
  -- An analysis that has none is read from its evidence.
  CREATE TABLE vector_packs (
    analysis_id INTEGER PRIMARY KEY REFERENCES analyses ON DELETE CASCADE,
    -- The evidence's ids, then its starts, its ends and its scales, in double precision.
    numbers BLOB NOT NULL,
    vectors BLOB NOT NULL
  ) STRICT;
`;

/** An analysis's vectors in time order, with the evidence that each stands for. */
export interface VectorPack extends PackedVectors {
  ids: Float64Array;
  starts: Float64Array;
  ends: Float64Array;
}

export class VectorPackStore extends Store {
  readonly #evidence: EvidenceStore;

  constructor(db: Connection, evidence: EvidenceStore) {
    super(db);
    this.#evidence = evidence;
  }

  /** All its rows, or `only` those with these ids. */
  read(analysisId: number, only?: Set<number>): VectorPack {
    if (only) return this.#fromEvidence(analysisId, only);
    const kept = this.sql<{ numbers: Buffer; vectors: Buffer }>(
      'SELECT numbers, vectors FROM vector_packs WHERE analysis_id = ?',
    ).get(analysisId);
    if (!kept) return this.#fromEvidence(analysisId);
    const numbers = new Float64Array(new Uint8Array(kept.numbers).buffer);
    const part = (n: number) => numbers.subarray((n * numbers.length) / 4, ((n + 1) * numbers.length) / 4);
    return {
      ids: part(0),
      starts: part(1),
      ends: part(2),
      scales: new Float32Array(part(3)),
      vectors: kept.vectors,
    };
  }

  /** Call when an analysis is finished, and whenever its evidence changes after that. */
  keep(analysisId: number): void {
    const { ids, starts, ends, scales, vectors } = this.#fromEvidence(analysisId);
    const numbers = Float64Array.from([...ids, ...starts, ...ends, ...scales]);
    this.sql('REPLACE INTO vector_packs VALUES (?, ?, ?)').run(
      analysisId,
      new Uint8Array(numbers.buffer),
      vectors,
    );
  }

  #fromEvidence(analysisId: number, only?: Set<number>): VectorPack {
    const rows = this.#evidence.vectors(analysisId).filter(({ id }) => only?.has(id) ?? true);
    return {
      ids: Float64Array.from(rows, ({ id }) => id),
      starts: Float64Array.from(rows, ({ start }) => start),
      ends: Float64Array.from(rows, ({ end }) => end),
      ...packVectors(rows.map(({ vector }) => vector)),
    };
  }
}
