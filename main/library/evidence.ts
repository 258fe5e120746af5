import { fromStoredBytes } from '../../native-models/vectors.ts';
import type { StageName, Evidence } from '../base/evidence.ts';
import type { Range } from '../time/ranges.ts';
import { type Connection, Store } from './database.ts';

export interface StoredEvidence extends Evidence {
  id: number;
  /** The subtitle's own voice tag, where `speaker` is what the user sees. */
  tag?: string;
}

/** Gives an asset's lines their speakers. */
interface Attribution {
  attribute(assetId: number, lines: StoredEvidence[]): StoredEvidence[];
}

export interface VectorRow {
  id: number;
  start: number;
  end: number;
  vector: Uint8Array;
}

export interface WordsRow {
  id: number;
  start: number;
  end: number;
  text: string | null;
  speaker: string | null;
  language: string | null;
  words?: string | null;
}

const LINE_COLUMNS = 'evidence.id, start, end, text, speaker, language';
export const WORD_COLUMNS = `${LINE_COLUMNS}, words`;

/** Terms in a row, as FTS5 is asked for them. */
export const toPhrase = (terms: string[]): string => `"${terms.join(' ').replaceAll('"', '""')}"`;

export function toEvidence(row: WordsRow): StoredEvidence {
  const { id, start, end } = row;
  const words = row.words ? (JSON.parse(row.words) as [number, number, string][]) : undefined;
  return {
    id,
    start,
    end,
    text: row.text ?? undefined,
    speaker: row.speaker ?? undefined,
    language: row.language ?? undefined,
    words: words?.map((word) => ({ start: word[0], end: word[1], text: word[2] })),
  };
}

export class EvidenceStore extends Store {
  readonly #speakers: Attribution;

  constructor(db: Connection, speakers: Attribution) {
    super(db);
    this.#speakers = speakers;
  }

  /** An asset's evidence in one channel, in time order, without its vectors. Its words' times and its speakers are most of the work. */
  of(assetId: number, channel: StageName, { words = true, speakers = true } = {}): StoredEvidence[] {
    const rows = this.sql<WordsRow>(
      `SELECT ${words ? WORD_COLUMNS : LINE_COLUMNS} FROM evidence
       JOIN serving_analyses AS analysis ON analysis.id = analysis_id
       WHERE asset_id = ? AND channel = ? ORDER BY start, evidence.id`,
    )
      .all(assetId, channel)
      .map(toEvidence);
    return channel === 'speech' && speakers ? this.#speakers.attribute(assetId, rows) : rows;
  }

  get(id: number): StoredEvidence | undefined {
    const row = this.sql<WordsRow>(`SELECT ${WORD_COLUMNS} FROM evidence WHERE id = ?`).get(id);
    return row && toEvidence(row);
  }

  textsOf(ids: number[]): { id: number; start: number; end: number; text: string }[] {
    return this.sql<{ id: number; start: number; end: number; text: string }>(
      'SELECT evidence.id, start, end, text FROM json_each(?) CROSS JOIN evidence ON evidence.id = value',
    ).all(JSON.stringify(ids));
  }

  /** An analysis's vectors in time order. */
  vectors(analysisId: number): VectorRow[] {
    return this.sql<VectorRow>(
      `SELECT id, start, end, vector FROM evidence
       WHERE analysis_id = ? AND vector IS NOT NULL ORDER BY start, id`,
    ).all(analysisId);
  }

  /** An asset's vectors in one channel, in time order. */
  vectorsOf(assetId: number, channel: StageName): VectorRow[] {
    const id = this.sql<number>('SELECT id FROM serving_analyses WHERE asset_id = ? AND channel = ?')
      .pluck()
      .get(assetId, channel);
    return id ? this.vectors(id) : [];
  }

  /** What an asset's picture shows, in time order, as unit vectors. */
  looksOf(assetId: number): (Range & { vector: Float32Array })[] {
    const rows = this.vectorsOf(assetId, 'picture');
    const vectors = fromStoredBytes(rows.map(({ vector }) => vector));
    return rows.map(({ start, end }, n) => ({ start, end, vector: vectors[n]! }));
  }

  /** The ids of evidence that holds these terms (from `termsOf`) in a row, in any inflection. */
  idsWithPhrase(terms: string[]): number[] {
    return this.#matching(toPhrase(terms));
  }

  /** The same for evidence that starts with any of these phrases. */
  idsOpeningWith(phrases: string[][]): number[] {
    return this.#matching([...new Set(phrases.map((terms) => `^${toPhrase(terms)}`))].join(' OR '));
  }

  #matching(match: string): number[] {
    return this.gathered(
      'SELECT json_group_array(rowid) FROM evidence_terms WHERE evidence_terms MATCH ?',
      match,
    );
  }

  /** The last thumbnail at or before `time`, or else the asset's first. */
  thumbnail(assetId: number, time: number): Buffer | undefined {
    return this.sql<Buffer>(
      `SELECT jpeg FROM thumbnails JOIN serving_analyses AS analysis ON analysis.id = analysis_id
       WHERE asset_id = :assetId AND channel = 'picture'
         AND time <= max(:time, (SELECT min(time) FROM thumbnails WHERE analysis_id = analysis.id))
       ORDER BY time DESC LIMIT 1`,
    )
      .pluck()
      .get({ assetId, time });
  }
}
