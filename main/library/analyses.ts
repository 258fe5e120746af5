import type { Channel, Evidence, Thumbnail } from '../base/evidence.ts';
import { Store } from './database.ts';
import { termsOf } from './terms.ts';

/** One pass of one model over one asset. */
export interface Analysis {
  id: number;
  assetId: number;
  channel: Channel;
  version: string;
  /** Seconds of the asset that are done, and where an interrupted pass resumes. */
  reached: number;
  complete: 0 | 1;
  failure: string | null;
}

/** What a stage found up to `reached`. It is stored whole or not at all. */
export interface Findings {
  reached: number;
  evidence: Evidence[];
  thumbnails?: Thumbnail[];
}

const COLUMNS = 'id, asset_id AS assetId, channel, version, reached, complete, failure';

export class AnalysisStore extends Store {
  of(assetId: number, channel: Channel): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM analyses WHERE asset_id = ? AND channel = ?`).all(
      assetId,
      channel,
    );
  }

  all(): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM analyses`).all();
  }

  /** The analyses that searches read: one for each asset that has any in this channel. */
  serving(channel: Channel): Analysis[] {
    return this.sql<Analysis>(`SELECT ${COLUMNS} FROM serving_analyses WHERE channel = ?`).all(channel);
  }

  /** Starts or resumes this version's analysis, and abandons any other that is unfinished. */
  begin(assetId: number, channel: Channel, version: string): Analysis {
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

  append(analysisId: number, { reached, evidence, thumbnails = [] }: Findings): void {
    this.atomically(() => {
      for (const { start, end, vector, text, speaker, language, words } of evidence) {
        const { lastInsertRowid } = this.sql(
          `INSERT INTO evidence (analysis_id, start, end, vector, text, speaker, language, words)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
        ).run(
          analysisId,
          start,
          end,
          vector,
          text,
          speaker,
          language,
          words && JSON.stringify(words.map((word) => [word.start, word.end, word.text])),
        );
        if (text) {
          this.sql('INSERT INTO evidence_terms (rowid, terms) VALUES (?, ?)').run(
            lastInsertRowid,
            termsOf(text).join(' '),
          );
        }
      }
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
  }

  fail(analysisId: number, reason: string): void {
    this.sql('UPDATE analyses SET failure = ? WHERE id = ?').run(reason, analysisId);
  }
}
