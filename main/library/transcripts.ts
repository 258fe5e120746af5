import type { Evidence } from '../base/evidence.ts';
import type { AudioChoice } from '../base/media-info.ts';
import type { SpeechSize } from '../base/settings.ts';
import type { Range } from '../time/ranges.ts';
import { Store } from './database.ts';

/** What has been settled about listening to one asset. Each part is filled in when it is first needed. */
export interface Hearing {
  /** The user's choice of track that the rest was settled for. */
  audio: string;
  silent?: boolean;
  mix?: number[][];
  /** A few words from the sound, to tell subtitles from translations. */
  sample?: Range & { text: string; language?: string };
  /** The pass that the stored lines belong to. */
  pass?: { size: SpeechSize; skip: Range[]; setting?: SpeechSize };
  /** The size for which the user last had it heard again. */
  redoneAs?: SpeechSize;
}

/** A choice of track as a hearing names it. */
export const trackKey = (choice?: AudioChoice): string =>
  choice ? `${choice.track}.${choice.channel ?? ''}` : '';

export interface HeardChunk {
  reached: number;
  lines: Evidence[];
}

/** What speech evidence is made from, subtitles apart: the recogniser's words, and the user's corrections. */
export class TranscriptStore extends Store {
  hearing(assetId: number): Hearing | undefined {
    const text = this.sql<string>('SELECT hearing FROM hearings WHERE asset_id = ?').pluck().get(assetId);
    return text ? (JSON.parse(text) as Hearing) : undefined;
  }

  saveHearing(assetId: number, hearing: Hearing): void {
    this.sql('REPLACE INTO hearings VALUES (?, ?)').run(assetId, JSON.stringify(hearing));
  }

  /** Stores a hearing with a new pass, and forgets the last pass's lines. */
  beginPass(assetId: number, hearing: Hearing): void {
    this.atomically(() => {
      this.saveHearing(assetId, hearing);
      this.sql('DELETE FROM heard WHERE asset_id = ?').run(assetId);
    });
  }

  chunkAfter(assetId: number, seconds: number): HeardChunk | undefined {
    const row = this.sql<{ reached: number; lines: string }>(
      'SELECT reached, lines FROM heard WHERE asset_id = ? AND reached > ? ORDER BY reached LIMIT 1',
    ).get(assetId, seconds);
    return row && { reached: row.reached, lines: JSON.parse(row.lines) as Evidence[] };
  }

  saveChunk(assetId: number, { reached, lines }: HeardChunk): void {
    this.sql('REPLACE INTO heard VALUES (?, ?, ?)').run(assetId, reached, JSON.stringify(lines));
  }

  /** In the order in which they were made. One with no words deletes what was said in its range. */
  corrections(assetId: number): Evidence[] {
    return this.sql<string>('SELECT line FROM corrections WHERE asset_id = ? ORDER BY id')
      .pluck()
      .all(assetId)
      .map((line) => JSON.parse(line) as Evidence);
  }

  correct(assetId: number, line: Evidence): void {
    this.sql('INSERT INTO corrections (asset_id, line) VALUES (?, ?)').run(assetId, JSON.stringify(line));
  }
}
