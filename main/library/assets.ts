import { statSync } from 'node:fs';
import { RushesError } from '../base/errors.ts';
import { keptWhile } from '../base/kept.ts';
import type { AudioChoice, MediaInfo } from '../base/media-info.ts';
import { isPlaceholder } from '../base/paths.ts';
import { Store } from './database.ts';

/** A piece of footage: its content, wherever that is. */
export interface Asset {
  id: number;
  media: MediaInfo;
  /** Every place where this content was last seen. There is at least one. */
  paths: string[];
  size?: number;
  /** Set when another file has taken its last place. */
  displaced?: true;
  audioChoice?: AudioChoice;
}

/** What tells cheaply that a file has not changed. */
export interface FileStamp {
  path: string;
  size: number;
  modified: number;
}

export interface KnownFile extends FileStamp {
  assetId: number | null;
  failure: string | null;
  /** When its folder was made, which tells a card from another that is mounted in its place. */
  folderBorn?: number | null;
}

interface AssetRow {
  id: number;
  media: string;
  size: number | null;
  paths: string;
  formerPath: string | null;
  audioChoice: string | null;
}

const SELECT_ASSETS = `
  SELECT id, media, size, former_path AS formerPath, audio_choice AS audioChoice,
    (SELECT json_group_array(path) FROM files WHERE asset_id = assets.id) AS paths
  FROM assets WHERE (paths <> '[]' OR former_path IS NOT NULL)`;
const SELECT_FILES =
  'SELECT path, size, modified, asset_id AS assetId, failure, folder_born AS folderBorn FROM files';

function toAsset(row: AssetRow): Asset {
  const asset: Asset = {
    id: row.id,
    media: JSON.parse(row.media) as MediaInfo,
    paths: JSON.parse(row.paths) as string[],
  };
  if (asset.paths.length === 0) Object.assign(asset, { paths: [row.formerPath], displaced: true });
  if (row.size) asset.size = row.size;
  if (row.audioChoice) asset.audioChoice = JSON.parse(row.audioChoice) as AudioChoice;
  return asset;
}

/** Whether a file of this size can be read at `path` now. */
export function isPresent(path: string, size?: number): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats !== undefined && stats.size === (size ?? stats.size) && !isPlaceholder(stats);
  } catch {
    return false;
  }
}

/** Where the asset is now or, if it is offline, where it was. */
export function locate(asset: Asset): { path: string; online: boolean } {
  const path = asset.displaced
    ? undefined
    : asset.paths.find((candidate) => isPresent(candidate, asset.size));
  return { path: path ?? asset.paths[0]!, online: path !== undefined };
}

export class AssetStore extends Store {
  /** All but those that were saved over. It is the same list until they change. */
  readonly all: () => readonly Asset[] = keptWhile(
    () => this.revision(),
    () => this.sql<AssetRow>(`${SELECT_ASSETS} AND NOT superseded`).all().map(toAsset),
  );

  get(id: number): Asset | undefined {
    const row = this.sql<AssetRow>(`${SELECT_ASSETS} AND id = ?`).get(id);
    return row && toAsset(row);
  }

  /** Whether or not it has a place. */
  exists(id: number): boolean {
    return this.sql('SELECT 1 FROM assets WHERE id = ?').get(id) !== undefined;
  }

  atPath(path: string): Asset | undefined {
    const id = this.file(path)?.assetId;
    return id ? this.get(id) : undefined;
  }

  /** The asset that a user named by its number or its path. */
  named(name: number | string): Asset {
    const asset = typeof name === 'number' ? this.get(name) : this.atPath(name);
    if (asset) return asset;
    throw new RushesError(
      'not-found',
      `${typeof name === 'number' ? `Asset ${name}` : name} is not in the library.`,
    );
  }

  /** The assets whose fingerprints begin with `prefix`, with or without a file. */
  withFingerprint(prefix: string): { id: number; fingerprint: string; media: MediaInfo }[] {
    return this.sql<{ id: number; fingerprint: string; media: string }>(
      "SELECT id, fingerprint, media FROM assets WHERE fingerprint BETWEEN :prefix AND :prefix || '~'",
    )
      .all({ prefix })
      .map((row) => ({ ...row, media: JSON.parse(row.media) as MediaInfo }));
  }

  /** Changes only when assets or their paths do. */
  revision(): number {
    return this.sql<number>('SELECT revision FROM catalogue').pluck().get()!;
  }

  create(fingerprint: string, media: MediaInfo, size?: number): number {
    return this.sql<{ id: number }>(
      `INSERT INTO assets (fingerprint, media, size) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET media = excluded.media RETURNING id`,
    ).get(fingerprint, JSON.stringify(media), size)!.id;
  }

  chooseAudio(id: number, choice: AudioChoice | undefined): void {
    this.sql('UPDATE assets SET audio_choice = ? WHERE id = ?').run(choice && JSON.stringify(choice), id);
  }

  file(path: string): KnownFile | undefined {
    return this.sql<KnownFile>(`${SELECT_FILES} WHERE path = ?`).get(path);
  }

  files(): KnownFile[] {
    return this.sql<KnownFile>(SELECT_FILES).all();
  }

  filesOf(assetId: number): KnownFile[] {
    return this.sql<KnownFile>(`${SELECT_FILES} WHERE asset_id = ?`).all(assetId);
  }

  /** Notes what is at a path now. An asset that was only there is kept, offline. */
  recordFile(file: KnownFile): void {
    this.atomically(() => {
      const before = this.file(file.path);
      // A replacement would not set off the triggers of a deletion.
      this.forgetFile(file.path);
      this.sql('INSERT INTO files VALUES (:path, :size, :modified, :assetId, :failure, :folderBorn)').run({
        folderBorn: null,
        ...file,
      });
      this.sql('UPDATE assets SET superseded = 0, former_path = NULL WHERE id = ?').run(file.assetId);
      if (!before?.assetId || this.filesOf(before.assetId).length > 0) return;
      const savedOver = file.assetId !== null && before.folderBorn === (file.folderBorn ?? null);
      this.sql('UPDATE assets SET former_path = ?, superseded = ? WHERE id = ?').run(
        file.path,
        Number(savedOver),
        before.assetId,
      );
    });
  }

  forgetFile(path: string): void {
    this.sql('DELETE FROM files WHERE path = ?').run(path);
  }

  /** The assets that have lost their last place to another file. */
  displaced(): { id: number; path: string }[] {
    return this.sql<{ id: number; path: string }>(
      'SELECT id, former_path AS path FROM assets WHERE former_path IS NOT NULL',
    ).all();
  }

  /** Drops all that was indexed. Footage that a cut list, a correction or a name refers to is known again if it comes back. */
  remove(id: number): void {
    for (const table of ['files', 'analyses', 'subtitles', 'hearings', 'heard', 'wanted', 'shot_actions']) {
      this.sql(`DELETE FROM ${table} WHERE asset_id = ?`).run(id);
    }
    this.sql('UPDATE assets SET former_path = NULL WHERE id = ?').run(id);
    this.sql(
      `DELETE FROM assets WHERE id = :id AND NOT EXISTS (SELECT 1 FROM cut_sources WHERE asset_id = :id)
         AND NOT EXISTS (SELECT 1 FROM tutorials WHERE asset_id = :id)
         AND NOT EXISTS (SELECT 1 FROM corrections WHERE asset_id = :id)
         AND NOT EXISTS (SELECT 1 FROM speaker_names WHERE asset_id = :id)`,
    ).run({ id });
  }

  sources(): string[] {
    return this.sql<string>('SELECT path FROM sources').pluck().all();
  }

  addSource(path: string): void {
    this.sql('INSERT OR IGNORE INTO sources VALUES (?)').run(path);
  }

  removeSource(path: string): void {
    this.sql('DELETE FROM sources WHERE path = ?').run(path);
  }
}
