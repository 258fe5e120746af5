import type { StageName, Evidence, Thumbnail } from '../base/evidence.ts';
import { type Connection, Store } from './database.ts';
import type { SlabStore } from './slabs.ts';
import type { SoundAndLineStore } from './sounds-and-lines.ts';
import { termsOf } from './terms.ts';

/** One pass of one model over one asset. */
export interface Analysis {
  id: number;
  assetId: number;
  channel: StageName;
  version: string;
  /** Seconds of the asset that are done, and where an interrupted pass resumes. */
  reached: number;
  complete: 0 | 1;
  failure: string | null;
  /** How often the user has changed its evidence. */
  edits: number;
}

/** What a stage found up to `reached`. It is stored whole or not at all. */
export interface Findings {
  reached: number;
  evidence: Evidence[];
  thumbnails?: Thumbnail[];
}

const COLUMNS = 'id, asset_id AS assetId, channel, version, reached, complete, failure, edits';

export class AnalysisStore extends Store {
  readonly #soundsAndLines: SoundAndLineStore;
  readonly #slabs: SlabStore;

  constructor(db: Connection, soundsAndLines: SoundAndLineStore, slabs: SlabStore) {
    super(db);
    this.#soundsAndLines = soundsAndLines;
    this.#slabs = slabs;
  }

  of(assetId: number): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM analyses WHERE asset_id = ?`).all(assetId);
  }

  all(): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM analyses`).all();
  }

  /** The analyses that searches read: one for each asset that has any in this channel. */
  serving(channel: StageName): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM serving_analyses WHERE channel = ?`).all(channel);
  }

  servingFor(assetId: number, channel: StageName): Analysis | undefined {
    return this.sql<Analysis>(
      `SELECT ${COLUMNS} FROM serving_analyses WHERE asset_id = ? AND channel = ?`,
    ).get(assetId, channel);
  }

  /** Whether searches have anything to read in this channel. */
  serves(channel: StageName): boolean {
    return !!this.sql('SELECT 1 FROM serving_analyses WHERE channel = ? AND reached > 0 LIMIT 1').get(
      channel,
    );
  }

  /** Those that searches read, that have begun, and that are in no slab. */
  unpacked(channel: StageName): Analysis[] {
    return this.sql<Analysis>(
      `SELECT ${COLUMNS} FROM serving_analyses WHERE slab IS NULL AND channel = ? AND reached > 0 ORDER BY id`,
    ).all(channel);
  }

  /** Starts or resumes this version's analysis, and abandons any other that is unfinished. */
  begin(assetId: number, channel: StageName, version: string): Analysis {
    return this.atomically(() => {
      const key = { assetId, channel, version };
      this.sql(
        'DELETE FROM analyses WHERE asset_id = :assetId AND channel = :channel AND version <> :version AND NOT complete',
      ).run(key);
      return this.sql<Analysis>(
        `INSERT INTO analyses (asset_id, channel, version) VALUES (:assetId, :channel, :version)
         ON CONFLICT DO UPDATE SET failure = NULL RETURNING ${COLUMNS}`,
      ).get(key)!;
    });
  }

  #insert(analysisId: number, evidence: Evidence[]): void {
    const channel = this.sql<StageName>('SELECT channel FROM analyses WHERE id = ?').pluck().get(analysisId)!;
    this.#slabs.breakUp(analysisId);
    for (const row of evidence) {
      const { start, end, vector, text, speaker, language } = row;
      const words = row.words && JSON.stringify(row.words.map((word) => [word.start, word.end, word.text]));
      const { lastInsertRowid: id } = this.sql(
        `INSERT INTO evidence (analysis_id, start, end, vector, text, speaker, language, words)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      ).run(analysisId, start, end, vector, text, speaker, language, words);
      if (text)
        this.sql('INSERT INTO evidence_terms (rowid, terms) VALUES (?, ?)').run(id, termsOf(text).join(' '));
      this.#soundsAndLines.index(channel, id, row);
    }
  }

  /** Puts `evidence` in the place of one row. */
  replace(evidenceId: number, evidence: Evidence[]): void {
    this.atomically(() => {
      const analysisId = this.sql<number>('DELETE FROM evidence WHERE id = ? RETURNING analysis_id')
        .pluck()
        .get(evidenceId);
      if (!analysisId) return;
      this.#insert(analysisId, evidence);
      this.sql('UPDATE analyses SET edits = edits + 1 WHERE id = ?').run(analysisId);
    });
  }

  append(analysisId: number, { reached, evidence, thumbnails = [] }: Findings): void {
    this.atomically(() => {
      this.#insert(analysisId, evidence);
      for (const { time, jpeg } of thumbnails) {
        this.sql('REPLACE INTO thumbnails VALUES (?, ?, ?)').run(analysisId, time, jpeg);
      }
      this.sql('UPDATE analyses SET reached = ? WHERE id = ?').run(reached, analysisId);
    });
  }

  /** Marks the analysis as finished, and drops the one that it replaces. */
  complete({ id, assetId, channel }: Analysis): void {
    this.atomically(() => {
      this.sql('UPDATE analyses SET complete = 1 WHERE id = ?').run(id);
      this.sql('DELETE FROM analyses WHERE asset_id = ? AND channel = ? AND id <> ?').run(
        assetId,
        channel,
        id,
      );
    });
    // Telling voices apart replaces lines of speech.
    this.#slabs.packSome([channel === 'voices' ? 'speech' : channel]);
  }

  drop(analysisId: number): void {
    this.sql('DELETE FROM analyses WHERE id = ?').run(analysisId);
  }

  /** A null reason lets the analysis be tried again. */
  fail(analysisId: number, reason: string | null): void {
    this.sql('UPDATE analyses SET failure = ? WHERE id = ?').run(reason, analysisId);
  }
}
