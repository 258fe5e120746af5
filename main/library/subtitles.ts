import type { Cue } from '../base/evidence.ts';
import type { FileStamp } from './assets.ts';
import { Store } from './database.ts';

export interface SubtitleFile extends FileStamp {
  assetId: number;
  /** Of what it says, and empty if it says nothing. */
  digest: string;
  failure: string | null;
}

const FILE_COLUMNS = 'asset_id AS assetId, path, size, modified, digest, failure';

export class SubtitleStore extends Store {
  files(): SubtitleFile[] {
    return this.sql<SubtitleFile>(`SELECT ${FILE_COLUMNS} FROM subtitles`).all();
  }

  of(assetId: number): (SubtitleFile & { cues: Cue[] })[] {
    return this.sql<SubtitleFile & { cues: string }>(
      `SELECT ${FILE_COLUMNS}, cues FROM subtitles WHERE asset_id = ?`,
    )
      .all(assetId)
      .map((file) => ({ ...file, cues: JSON.parse(file.cues) as Cue[] }));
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
