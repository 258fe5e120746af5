import { existsSync } from 'node:fs';
import type { MediaInfo } from '../base/media-info.ts';
import { Store } from './database.ts';

/** A piece of footage: its content, wherever that is. */
export interface Asset {
  id: number;
  media: MediaInfo;
  /** Every place where this content was last seen. There is at least one. */
  paths: string[];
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
}

interface AssetRow {
  id: number;
  media: string;
  paths: string;
}

const SELECT_ASSETS = `
  SELECT id, media, json_group_array(path ORDER BY path) AS paths
  FROM assets JOIN files ON files.asset_id = assets.id`;

const toAsset = (row: AssetRow): Asset => ({
  id: row.id,
  media: JSON.parse(row.media) as MediaInfo,
  paths: JSON.parse(row.paths) as string[],
});

/** Where the asset is now or, if it is offline, where it was. */
export function locate(asset: Asset): { path: string; online: boolean } {
  const path = asset.paths.find((candidate) => existsSync(candidate));
  return { path: path ?? asset.paths[0]!, online: path !== undefined };
}

export class AssetStore extends Store {
  all(): Asset[] {
    return this.sql<AssetRow>(`${SELECT_ASSETS} GROUP BY id`).all().map(toAsset);
  }

  get(id: number): Asset | undefined {
    const row = this.sql<AssetRow>(`${SELECT_ASSETS} WHERE id = ? GROUP BY id`).get(id);
    return row && toAsset(row);
  }

  atPath(path: string): Asset | undefined {
    const id = this.file(path)?.assetId;
    return id ? this.get(id) : undefined;
  }

  idOfFingerprint(fingerprint: string): number | undefined {
    return this.sql<{ id: number }>('SELECT id FROM assets WHERE fingerprint = ?').get(fingerprint)?.id;
  }

  create(fingerprint: string, media: MediaInfo): number {
    return this.sql<{ id: number }>(
      `INSERT INTO assets (fingerprint, media) VALUES (?, ?)
       ON CONFLICT DO UPDATE SET media = excluded.media RETURNING id`,
    ).get(fingerprint, JSON.stringify(media))!.id;
  }

  file(path: string): KnownFile | undefined {
    return this.sql<KnownFile>(
      'SELECT path, size, modified, asset_id AS assetId, failure FROM files WHERE path = ?',
    ).get(path);
  }

  files(): KnownFile[] {
    return this.sql<KnownFile>('SELECT path, size, modified, asset_id AS assetId, failure FROM files').all();
  }

  recordFile(file: KnownFile): void {
    this.sql('REPLACE INTO files VALUES (:path, :size, :modified, :assetId, :failure)').run(file);
  }

  unreadableFiles(): { path: string; failure: string }[] {
    return this.sql<{ path: string; failure: string }>(
      'SELECT path, failure FROM files WHERE failure IS NOT NULL',
    ).all();
  }

  sources(): string[] {
    return this.sql<string>('SELECT path FROM sources').pluck().all();
  }

  addSource(path: string): void {
    this.sql('INSERT OR IGNORE INTO sources VALUES (?)').run(path);
  }
}
