import type { StageName, Evidence } from '../base/evidence.ts';
import type { Range } from '../time/ranges.ts';
import { Store } from './database.ts';
import { toPhrase } from './evidence.ts';
import { shapesOf } from './letter-shapes.ts';
import { unpackSteps } from './sound-passages.ts';

export const SOUND_AND_LINE_TABLES = `
  -- The classes heard in each passage of sound, with their highest probability in percent.
  CREATE TABLE sound_classes (
    evidence_id INTEGER NOT NULL REFERENCES evidence ON DELETE CASCADE,
    class INTEGER NOT NULL,
    peak INTEGER NOT NULL,
    PRIMARY KEY (evidence_id, class)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX sound_classes_by_peak ON sound_classes (class, peak);

  -- Every three letters of each line of on-screen text, by their shapes.
  CREATE VIRTUAL TABLE line_shapes USING fts5 (
    shapes, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram'
  );
  CREATE TRIGGER forget_shapes AFTER DELETE ON evidence WHEN old.text IS NOT NULL AND old.vector IS NULL BEGIN
    DELETE FROM line_shapes WHERE rowid = old.id;
  END;
`;

/** A class that never reaches this probability in a passage cannot make it a result. */
const FAINTEST_PEAK = 0.04;

export interface Passage extends Range {
  id: number;
  assetId: number;
  vector: Uint8Array;
}

export interface ScreenLine extends Range {
  id: number;
  assetId: number;
  text: string;
}

type Assets = ReadonlySet<number> | undefined;

const SERVING = 'JOIN serving_analyses AS analysis ON analysis.id = analysis_id';
const IN_ASSETS = '(:assets IS NULL OR asset_id IN (SELECT value FROM json_each(:assets)))';
const LINE_COLUMNS = 'evidence.id, asset_id AS assetId, start, end, text';
const PASSAGE_COLUMNS = 'evidence.id, asset_id AS assetId, start, end, vector';
/** Among fewer assets than this, it is quicker to go through their passages than through a class's. */
const FEW_ASSETS = 200;
/** A row of text ends with its section of the footage at the latest. */
const LONGEST_LINE_SECONDS = 300;

const listOf = (assets: Assets) => (assets ? JSON.stringify([...assets]) : null);

/** Shapes are letters and digits, so they need no escaping. */
const trigramsOf = (run: string[]) => run.slice(2).map((_, n) => `"${run.slice(n, n + 3).join('')}"`);
const anyOf = (runs: string[][]) => runs.map((run) => `(${trigramsOf(run).join(' AND ')})`).join(' OR ');

/** The indexes of the sound and on-screen text channels. */
export class SoundAndLineStore extends Store {
  /** Call for each new row of evidence, in the transaction that adds it. */
  index(channel: StageName, id: number | bigint, { text, vector }: Evidence): void {
    if (channel === 'text' && text) {
      this.sql('INSERT INTO line_shapes (rowid, shapes) VALUES (?, ?)').run(id, shapesOf(text).join(''));
    } else if (channel === 'sound' && vector) {
      const peaks = new Map<number, number>();
      const { classes, probabilities } = unpackSteps(vector);
      classes.forEach((soundClass, n) => {
        if (probabilities[n]! > (peaks.get(soundClass) ?? FAINTEST_PEAK))
          peaks.set(soundClass, probabilities[n]!);
      });
      for (const [soundClass, peak] of peaks)
        this.sql('INSERT INTO sound_classes VALUES (?, ?, ?)').run(id, soundClass, Math.round(100 * peak));
    }
  }

  hasSound(): boolean {
    return this.sql('SELECT 1 FROM sound_classes LIMIT 1').get() !== undefined;
  }

  /** The passages in which a class is heard most surely. */
  passagesWith(soundClass: number, assets: Assets, limit: number): Passage[] {
    const tables =
      assets && assets.size < FEW_ASSETS
        ? `json_each(:assets) AS asset
           CROSS JOIN serving_analyses AS analysis ON asset_id = asset.value AND channel = 'sound'
           CROSS JOIN evidence ON analysis_id = analysis.id
           CROSS JOIN sound_classes ON evidence_id = evidence.id`
        : `sound_classes CROSS JOIN evidence ON evidence.id = evidence_id CROSS ${SERVING}`;
    return this.sql<Passage>(
      `SELECT ${PASSAGE_COLUMNS} FROM ${tables}
       WHERE class = :soundClass AND ${IN_ASSETS} ORDER BY peak DESC LIMIT :limit`,
    ).all({ soundClass, assets: listOf(assets), limit });
  }

  /** Lines that may hold any of these runs of three or more shapes (from `shapesOf`), newest first. */
  linesWithShapes(runs: string[][], assets: Assets, limit: number): ScreenLine[] {
    return this.#lines('line_shapes', anyOf(runs), assets, limit);
  }

  /** How many lines of the whole library `linesWithShapes` would give, up to `limit`. Counting is far quicker. */
  countWithShapes(runs: string[][], limit: number): number {
    return this.sql<number>(
      'SELECT count(*) FROM (SELECT 1 FROM line_shapes WHERE line_shapes MATCH ? LIMIT ?)',
    )
      .pluck()
      .get(anyOf(runs), limit)!;
  }

  /** For text that is too short for `linesWithShapes`: lines with these terms (from `termsOf`) in a row. */
  linesWithTerms(terms: string[], assets: Assets, limit: number): ScreenLine[] {
    // A short word may be in a third of all lines of speech. The small table of an index's rows rules them out unread.
    const onScreen = 'CROSS JOIN line_shapes_docsize AS shown ON shown.id = evidence_terms.rowid';
    return this.#lines('evidence_terms', toPhrase(terms), assets, limit, onScreen);
  }

  #lines(index: string, match: string, assets: Assets, limit: number, joined = ''): ScreenLine[] {
    return this.sql<ScreenLine>(
      `SELECT ${LINE_COLUMNS} FROM ${index} ${joined}
       CROSS JOIN evidence ON evidence.id = ${index}.rowid CROSS ${SERVING}
       WHERE ${index} MATCH :match AND channel = 'text' AND ${IN_ASSETS}
       ORDER BY ${index}.rowid DESC LIMIT :limit`,
    ).all({ match, assets: listOf(assets), limit });
  }

  /** The lines that are on screen at any time in `range`. */
  linesDuring(assetId: number, { start, end }: Range): ScreenLine[] {
    return this.sql<ScreenLine>(
      `SELECT ${LINE_COLUMNS} FROM evidence ${SERVING}
       WHERE asset_id = :assetId AND channel = 'text'
         AND start >= :start - ${LONGEST_LINE_SECONDS} AND start < :end AND end > :start`,
    ).all({ assetId, start, end });
  }
}
