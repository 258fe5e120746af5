import type { Evidence, Thumbnail } from '../base/evidence.ts';
import type { AudioChoice, MediaInfo } from '../base/media-info.ts';
import { Store } from './database.ts';
import { toEvidence, WORD_COLUMNS, type WordsRow } from './evidence.ts';

/** An asset as it is stored, whether or not it has a place. */
export interface StoredAsset {
  id: number;
  fingerprint: string;
  media: MediaInfo;
  size?: number;
  audioChoice?: AudioChoice;
  formerPath?: string;
  superseded: 0 | 1;
}

/** What only copying between libraries needs. */
export class CopyStore extends Store {
  /** Writes the whole library, as it is at one instant, to a new database. */
  snapshot(path: string): void {
    this.sql('VACUUM INTO ?').run(path);
  }

  /** Makes this library the contents of an archive. */
  seal(label: object): void {
    // They only repeat the evidence. Written over with zeros, their pages pack to nothing.
    this.sql('PRAGMA secure_delete = ON').get();
    this.sql('DELETE FROM slabs').run();
    this.sql('CREATE TABLE archive_label (label TEXT NOT NULL) STRICT').run();
    this.sql('INSERT INTO archive_label VALUES (?)').run(JSON.stringify(label));
  }

  label(): unknown {
    if (!this.sql("SELECT 1 FROM sqlite_schema WHERE name = 'archive_label'").get()) return undefined;
    return JSON.parse(this.sql<string>('SELECT label FROM archive_label').pluck().get()!);
  }

  assets(): StoredAsset[] {
    // A patch leaves out whatever is null.
    return this.sql<string>(
      `SELECT json_patch('{}', json_object('id', id, 'fingerprint', fingerprint, 'media', json(media), 'size', size,
         'audioChoice', json(audio_choice), 'formerPath', former_path, 'superseded', superseded))
       FROM assets ORDER BY id`,
    )
      .pluck()
      .all()
      .map((asset) => JSON.parse(asset) as StoredAsset);
  }

  /** The asset here that has the same content, which is made if there is none. Its own choice of track stands. */
  adopt({ fingerprint, media, size, audioChoice }: StoredAsset): number {
    return this.sql<number>(
      `INSERT INTO assets (fingerprint, media, size, audio_choice) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET audio_choice = coalesce(audio_choice, excluded.audio_choice) RETURNING id`,
    )
      .pluck()
      .get(fingerprint, JSON.stringify(media), size, audioChoice && JSON.stringify(audioChoice))!;
  }

  /** For an asset whose place another file has. */
  setFormerPlace(id: number, path: string, superseded: 0 | 1): void {
    this.sql('UPDATE assets SET former_path = ?, superseded = ? WHERE id = ?').run(path, superseded, id);
  }

  /** In the order in which they were given. */
  speakerNames(assetId: number): object[] {
    return this.sql<object>(
      'SELECT kind, tag, time, name FROM speaker_names WHERE asset_id = ? ORDER BY id',
    ).all(assetId);
  }

  setSpeakerNames(assetId: number, names: object[]): void {
    this.sql('DELETE FROM speaker_names WHERE asset_id = ?').run(assetId);
    for (const name of names)
      this.sql('INSERT INTO speaker_names VALUES (NULL, :assetId, :kind, :tag, :time, :name)').run({
        assetId,
        ...name,
      });
  }

  findings(analysisId: number): { evidence: Evidence[]; thumbnails: Thumbnail[] } {
    const evidence = this.sql<WordsRow & { vector: Buffer | null }>(
      `SELECT ${WORD_COLUMNS}, vector FROM evidence WHERE analysis_id = ? ORDER BY start, id`,
    )
      .all(analysisId)
      .map(({ vector, ...row }) => ({
        ...toEvidence(row),
        vector: vector ? new Int8Array(vector) : undefined,
      }));
    const thumbnails = this.sql<Thumbnail>('SELECT time, jpeg FROM thumbnails WHERE analysis_id = ?');
    return { evidence, thumbnails: thumbnails.all(analysisId) };
  }
}
