import type { Channel, Evidence } from '../base/evidence.ts';
import { Store } from './database.ts';
import { shapesOf } from './letter-shapes.ts';
import { scanSteps } from './sound-passages.ts';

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

/** The indexes of the sound and on-screen text channels. */
export class SoundAndLineStore extends Store {
  /** Call for each new row of evidence, in the transaction that adds it. */
  index(channel: Channel, id: number | bigint, { text, vector }: Evidence): void {
    if (channel === 'text' && text) {
      this.sql('INSERT INTO line_shapes (rowid, shapes) VALUES (?, ?)').run(id, shapesOf(text).join(''));
    } else if (channel === 'sound' && vector) {
      const peaks = new Map<number, number>();
      scanSteps(vector, (_, soundClass, probability) => {
        if (probability > (peaks.get(soundClass) ?? FAINTEST_PEAK)) peaks.set(soundClass, probability);
      });
      for (const [soundClass, peak] of peaks)
        this.sql('INSERT INTO sound_classes VALUES (?, ?, ?)').run(id, soundClass, Math.round(100 * peak));
    }
  }
}
