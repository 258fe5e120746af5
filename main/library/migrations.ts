import { CUT_LIST_TABLES } from './cut-list-tables.ts';

/** Step n takes a library from version n to n + 1. A released step never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- What the user added: folders and single files.
  CREATE TABLE sources (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  CREATE TABLE assets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    media TEXT NOT NULL
  ) STRICT;

  -- Where content was last seen. A file that could not be read has a reason in place of an asset.
  CREATE TABLE files (
    path TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    asset_id INTEGER REFERENCES assets ON DELETE CASCADE,
    failure TEXT
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX files_by_asset ON files (asset_id);

  -- The subtitle files found beside an asset. Their words are kept, so the footage may move without them.
  CREATE TABLE subtitles (
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    digest TEXT NOT NULL,
    failure TEXT,
    track TEXT NOT NULL,
    UNIQUE (asset_id, path)
  ) STRICT;

  -- One pass of one model over one asset. Everything before "reached" is committed.
  CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    channel TEXT NOT NULL,
    version TEXT NOT NULL,
    reached REAL NOT NULL DEFAULT 0,
    complete INTEGER NOT NULL DEFAULT 0,
    failure TEXT,
    UNIQUE (asset_id, channel, version)
  ) STRICT;

  -- A finished analysis serves until the one that replaces it has finished too.
  CREATE VIEW serving_analyses AS
    SELECT * FROM analyses AS own WHERE NOT EXISTS (
      SELECT 1 FROM analyses AS other
      WHERE other.asset_id = own.asset_id AND other.channel = own.channel AND other.complete > own.complete
    );

  CREATE TABLE evidence (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis_id INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    start REAL NOT NULL,
    end REAL NOT NULL,
    vector BLOB,
    text TEXT,
    speaker TEXT,
    language TEXT,
    words TEXT
  ) STRICT;
  CREATE INDEX evidence_by_time ON evidence (analysis_id, start);

  CREATE VIRTUAL TABLE evidence_terms USING fts5 (
    terms, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  CREATE TRIGGER forget_terms AFTER DELETE ON evidence WHEN old.text IS NOT NULL BEGIN
    DELETE FROM evidence_terms WHERE rowid = old.id;
  END;

  CREATE TABLE thumbnails (
    analysis_id INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    time REAL NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (analysis_id, time)
  ) STRICT;
  ${CUT_LIST_TABLES}`,
];
