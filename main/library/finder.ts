import { keptWhile } from '../base/kept.ts';
import { type Connection, Store } from './database.ts';

const NAMES_OF_ASSETS = `
  INSERT INTO asset_names (rowid, file, folders)
  SELECT id, group_concat(terms_of_file(path), ' '), group_concat(terms_of_folders(path), ' ') FROM asset_paths`;
const renew = (id: string) =>
  `DELETE FROM asset_names WHERE rowid = ${id}; ${NAMES_OF_ASSETS} WHERE id = ${id} GROUP BY id;`;

const [LATITUDE, LONGITUDE] = ['latitude', 'longitude'].map((part) => `media ->> '$.shoot.position.${part}'`);
const DAY = "substr(media ->> '$.shoot.date', 1, 10)";

export const FINDER_TABLES = `
  -- Where each asset is listed. One that was saved over, or is only remembered, has no path.
  CREATE VIEW asset_paths AS
    SELECT id, coalesce(path, former_path) AS path FROM assets LEFT JOIN files ON asset_id = id
    WHERE NOT superseded AND coalesce(path, former_path) IS NOT NULL;

  -- One row for each listed asset, by its id: the terms of its files' names, and of their folders'.
  CREATE VIRTUAL TABLE asset_names USING fts5 (
    file, folders, content = '', contentless_delete = 1, detail = column, tokenize = 'ascii'
  );
  ${NAMES_OF_ASSETS} GROUP BY id;
  CREATE TRIGGER name_new_file AFTER INSERT ON files WHEN new.asset_id BEGIN ${renew('new.asset_id')} END;
  CREATE TRIGGER name_lost_file AFTER DELETE ON files WHEN old.asset_id BEGIN ${renew('old.asset_id')} END;
  CREATE TRIGGER name_displaced AFTER UPDATE OF former_path, superseded ON assets
    WHEN (old.former_path, old.superseded) IS NOT (new.former_path, new.superseded)
    BEGIN ${renew('new.id')} END;

  CREATE INDEX assets_by_day ON assets (${DAY}) WHERE ${DAY} IS NOT NULL;
  CREATE INDEX assets_by_position ON assets (${LATITUDE}, ${LONGITUDE}) WHERE ${LATITUDE} IS NOT NULL;
`;

/** Positions within about a kilometre are one spot. */
const SPOTS_PER_DEGREE = 100;

export interface Spot {
  latitude: number;
  longitude: number;
  assetIds: number[];
}

/** Finds assets by name, day and position, without reading them. */
export class FinderStore extends Store {
  /** The ids of the assets that are listed. It is the same set until they change. */
  readonly listed: () => ReadonlySet<number>;

  constructor(db: Connection, assetsRevision: () => number) {
    super(db);
    this.listed = keptWhile(
      assetsRevision,
      () => new Set(this.gathered<number>('SELECT json_group_array(rowid) FROM asset_names')),
    );
  }

  /** The assets that have all these terms (from `termsOfName`) in their files' names or, if wanted, their folders'. */
  named(terms: string[], inFolders: boolean): number[] {
    // Terms are letters and digits, so they need no escaping.
    return this.gathered<number>(
      'SELECT json_group_array(rowid) FROM asset_names WHERE asset_names MATCH ?',
      terms.map((term) => `${inFolders ? '' : 'file:'}"${term}"`).join(' '),
    );
  }

  /** The listed assets of each day of shooting. */
  days(): { day: string; assetIds: number[] }[] {
    return this.#listedIn(
      `SELECT json_object('day', ${DAY}, 'assetIds', json_group_array(id)) FROM assets
       WHERE ${DAY} IS NOT NULL GROUP BY ${DAY}`,
    );
  }

  /** The listed assets of each spot, with the position of one that was shot there. */
  spots(): Spot[] {
    return this.#listedIn(
      `SELECT json_object('latitude', ${LATITUDE}, 'longitude', ${LONGITUDE}, 'assetIds', json_group_array(id))
       FROM assets WHERE ${LATITUDE} IS NOT NULL
       GROUP BY round((${LATITUDE}) * ${SPOTS_PER_DEGREE}), round((${LONGITUDE}) * ${SPOTS_PER_DEGREE})`,
    );
  }

  #listedIn<Group extends { assetIds: number[] }>(source: string): Group[] {
    const listed = this.listed();
    return this.sql<string>(source)
      .pluck()
      .all()
      .map((json) => JSON.parse(json) as Group)
      .map((group) => ({ ...group, assetIds: group.assetIds.filter((id) => listed.has(id)) }))
      .filter(({ assetIds }) => assetIds.length > 0);
  }
}
