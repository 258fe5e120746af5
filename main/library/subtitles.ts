import type { Cue } from '../base/evidence.ts';
import type { FileStamp } from './assets.ts';
import { Store } from './database.ts';

export interface SubtitleFile extends FileStamp {
  assetId: number;
  /** Of what it says, and empty if it says nothing. */
  digest: string;
  failure: string | null;
}

export class SubtitleStore extends Store {
  files(): SubtitleFile[] {
    return this.sql<SubtitleFile>(
      'SELECT asset_id AS assetId, path, size, modified, digest, failure FROM subtitles',
    ).all();
  }

  digests(assetId: number): string[] {
    return this.sql<string>(
      "SELECT DISTINCT digest FROM subtitles WHERE asset_id = ? AND digest <> '' ORDER BY digest",
    )
      .pluck()
      .all(assetId);
  }

  /** The newest first. */
  tracks(assetId: number): Cue[][] {
    return this.sql<string>(
      `SELECT cues FROM subtitles WHERE asset_id = ? AND digest <> ''
       GROUP BY digest ORDER BY max(modified) DESC, digest`,
    )
      .pluck()
      .all(assetId)
      .map((track) => JSON.parse(track) as Cue[]);
  }

  record(file: SubtitleFile, cues: Cue[]): void {
    this.sql(
      'REPLACE INTO subtitles VALUES (:assetId, :path, :size, :modified, :digest, :failure, :cues)',
    ).run({ ...file, cues: JSON.stringify(cues) });
  }

  forget({ assetId, path }: SubtitleFile): void {
    this.sql('DELETE FROM subtitles WHERE asset_id = ? AND path = ?').run(assetId, path);
  }
}
