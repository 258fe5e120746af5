import { RushesError } from '../base/errors.ts';
import type { MediaInfo } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import type { Rational } from '../time/rational.ts';
import { Store } from './database.ts';

/** Whatever is absent follows the footage. */
export interface CutSettings {
  rate?: Rational;
  size?: { width: number; height: number };
  /** Seconds added before and after each clip in an export, as far as its file reaches. */
  handles?: number;
}

export interface SavedClip extends Range {
  assetId: number;
  note: string;
}

export interface SavedCutList {
  id: number;
  name: string;
  settings: CutSettings;
  clips: SavedClip[];
}

export interface CutListSummary {
  id: number;
  name: string;
  clipCount: number;
  seconds: number;
  /** Milliseconds since 1970. */
  modified: number;
}

/** An asset as cut lists know it, whether or not the library still has a file of it. */
export interface CutSource {
  media: MediaInfo;
  /** Where the library has it or, failing that, where a cut list last saw it. There is at least one. */
  paths: string[];
}

const noSuchList = (id: number) => new RushesError('not-found', `There is no cut list ${id}.`);

export class CutListStore extends Store {
  /** Oldest first. */
  all(): CutListSummary[] {
    return this.sql<CutListSummary>(
      `SELECT id, name, count(list_id) AS clipCount, total(end - start) AS seconds, modified
       FROM cut_lists LEFT JOIN cut_clips ON list_id = id GROUP BY id ORDER BY id`,
    ).all();
  }

  get(id: number): SavedCutList {
    const row = this.sql<{ name: string; settings: string }>(
      'SELECT name, settings FROM cut_lists WHERE id = ?',
    ).get(id);
    if (!row) throw noSuchList(id);
    const clips = this.sql<SavedClip>(
      'SELECT asset_id AS assetId, start, end, note FROM cut_clips WHERE list_id = ? ORDER BY position',
    ).all(id);
    return { id, name: row.name, settings: JSON.parse(row.settings) as CutSettings, clips };
  }

  create(name: string, settings: CutSettings, clips: SavedClip[]): number {
    return this.atomically(() => {
      const { id } = this.sql<{ id: number }>(
        'INSERT INTO cut_lists (name, settings, modified) VALUES (?, ?, ?) RETURNING id',
      ).get(name, JSON.stringify(settings), Date.now())!;
      this.#insertClips(id, 0, clips);
      return id;
    });
  }

  /** Replaces the parts that are given. */
  change(id: number, { name, settings, clips }: Partial<Omit<SavedCutList, 'id'>>): void {
    this.atomically(() => {
      const { changes } = this.sql(
        'UPDATE cut_lists SET name = coalesce(?, name), settings = coalesce(?, settings), modified = ? WHERE id = ?',
      ).run(name, settings && JSON.stringify(settings), Date.now(), id);
      if (changes === 0) throw noSuchList(id);
      if (!clips) return;
      this.sql('DELETE FROM cut_clips WHERE list_id = ?').run(id);
      this.#insertClips(id, 0, clips);
    });
  }

  append(id: number, clips: SavedClip[]): void {
    this.atomically(() => {
      this.change(id, {});
      const count = this.sql<number>('SELECT count(*) FROM cut_clips WHERE list_id = ?').pluck().get(id)!;
      this.#insertClips(id, count, clips);
    });
  }

  delete(id: number): void {
    if (this.sql('DELETE FROM cut_lists WHERE id = ?').run(id).changes === 0) throw noSuchList(id);
  }

  source(assetId: number): CutSource {
    const pathsIn = (table: string) =>
      this.sql<string>(`SELECT DISTINCT path FROM ${table} WHERE asset_id = ? ORDER BY path`)
        .pluck()
        .all(assetId);
    let paths = pathsIn('files');
    if (paths.length === 0) paths = pathsIn('cut_sources');
    if (paths.length === 0)
      throw new RushesError('not-found', `The library has no footage with the number ${assetId}.`);
    const media = this.sql<string>('SELECT media FROM assets WHERE id = ?').pluck().get(assetId)!;
    return { media: JSON.parse(media) as MediaInfo, paths };
  }

  #insertClips(id: number, firstPosition: number, clips: SavedClip[]): void {
    for (const assetId of new Set(clips.map((clip) => clip.assetId))) {
      this.sql('REPLACE INTO cut_sources VALUES (?, ?, ?)').run(id, assetId, this.source(assetId).paths[0]);
    }
    const insert = this.sql('INSERT INTO cut_clips VALUES (?, ?, ?, ?, ?, ?)');
    for (const [index, { assetId, start, end, note }] of clips.entries()) {
      insert.run(id, firstPosition + index, assetId, start, end, note);
    }
  }
}
