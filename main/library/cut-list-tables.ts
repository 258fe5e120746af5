export const CUT_LIST_TABLES = `
  CREATE TABLE cut_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    modified INTEGER NOT NULL
  ) STRICT;

  -- Footage that a cut list holds or has held, so that an undo can bring it back. Its asset cannot be
  -- deleted, and the path is where it was last seen, which outlasts the library's own record of the file.
  CREATE TABLE cut_sources (
    list_id INTEGER NOT NULL REFERENCES cut_lists ON DELETE CASCADE,
    asset_id INTEGER NOT NULL REFERENCES assets,
    path TEXT NOT NULL,
    PRIMARY KEY (asset_id, list_id)
  ) STRICT, WITHOUT ROWID;
  CREATE TRIGGER follow_cut_source AFTER INSERT ON files BEGIN
    UPDATE cut_sources SET path = new.path WHERE asset_id = new.asset_id;
  END;

  CREATE TABLE cut_clips (
    list_id INTEGER NOT NULL REFERENCES cut_lists ON DELETE CASCADE,
    position INTEGER NOT NULL,
    asset_id INTEGER NOT NULL REFERENCES assets,
    start REAL NOT NULL,
    end REAL NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (list_id, position)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX cut_clips_by_asset ON cut_clips (asset_id);
`;
