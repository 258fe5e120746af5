import { ANSWER_TABLES } from './answers.ts';
import { CUT_LIST_TABLES } from './cut-list-tables.ts';
import { FINDER_TABLES } from './finder.ts';
import { SHOT_TABLES } from './shots.ts';
import { SAVED_SEARCH_TABLES } from './saved-searches.ts';
import { SOUND_AND_LINE_TABLES } from './sounds-and-lines.ts';
import { TUTORIAL_TABLES } from './tutorials.ts';
import { SPEAKER_TABLES } from './speakers.ts';
import { SLAB_TABLES } from './slabs.ts';

/** Step n takes a library from version n to n + 1. A released step never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- What the user added: folders and single files.
  CREATE TABLE sources (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  CREATE TABLE assets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    media TEXT NOT NULL,
    duration REAL AS (media ->> 'duration') STORED,
    cut_short INTEGER AS (media ->> 'cutShort') STORED,
    size INTEGER,
    -- Where it was, for when another file has taken its last place.
    former_path TEXT,
    -- Saved over by a later version of itself. It is kept, but not searched unless it turns up again.
    superseded INTEGER NOT NULL DEFAULT 0,
    audio_choice TEXT
  ) STRICT;

  -- Where content was last seen. A file that could not be read has a reason in place of an asset.
  CREATE TABLE files (
    path TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    asset_id INTEGER REFERENCES assets ON DELETE CASCADE,
    failure TEXT,
    folder_born REAL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX files_by_asset ON files (asset_id);

  -- Counts changes to assets and files, for processes that keep them in memory.
  CREATE TABLE catalogue (revision INTEGER NOT NULL) STRICT;
  INSERT INTO catalogue VALUES (0);
  CREATE TRIGGER count_new_file AFTER INSERT ON files BEGIN UPDATE catalogue SET revision = revision + 1; END;
  CREATE TRIGGER count_lost_file AFTER DELETE ON files BEGIN UPDATE catalogue SET revision = revision + 1; END;
  CREATE TRIGGER count_asset AFTER UPDATE ON assets BEGIN UPDATE catalogue SET revision = revision + 1; END;

  -- What the last look at a folder passed over, and why.
  CREATE TABLE notices (path TEXT PRIMARY KEY, kind TEXT NOT NULL, reason TEXT NOT NULL, original TEXT)
    STRICT, WITHOUT ROWID;

  -- The subtitle files found beside an asset. Their words are kept, so the footage may move without them.
  CREATE TABLE subtitles (
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    modified REAL NOT NULL,
    digest TEXT NOT NULL,
    failure TEXT,
    cues TEXT NOT NULL,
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
    edits INTEGER NOT NULL DEFAULT 0,
    UNIQUE (asset_id, channel, version)
  ) STRICT;

  -- A finished analysis serves until the one that replaces it has finished too.
  CREATE VIEW serving_analyses AS
    SELECT * FROM analyses AS own WHERE NOT EXISTS (
      SELECT 1 FROM analyses AS other
      WHERE other.asset_id = own.asset_id AND other.channel = own.channel AND other.complete > own.complete
    ) AND NOT (SELECT superseded FROM assets WHERE id = own.asset_id);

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

  -- What the recogniser heard, apart from the evidence made of it, so that it never has to listen twice.
  CREATE TABLE hearings (
    asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
    hearing TEXT NOT NULL
  ) STRICT;
  CREATE TABLE heard (
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    reached REAL NOT NULL,
    lines TEXT NOT NULL,
    UNIQUE (asset_id, reached)
  ) STRICT;

  CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    line TEXT NOT NULL
  ) STRICT;
  CREATE INDEX corrections_by_asset ON corrections (asset_id);

  -- How any process steers the one that is indexing, which starts afresh whenever "revision" changes.
  CREATE TABLE queue (paused INTEGER NOT NULL, gentle INTEGER NOT NULL, revision INTEGER NOT NULL) STRICT;
  INSERT INTO queue VALUES (0, 0, 0);
  CREATE TABLE wanted (
    asset_id INTEGER PRIMARY KEY REFERENCES assets ON DELETE CASCADE,
    revision INTEGER NOT NULL
  ) STRICT;

  -- What the last run of each stage learnt: seconds of footage a second, and which models it lacked.
  CREATE TABLE stages (channel TEXT PRIMARY KEY, pace REAL, lacking TEXT) STRICT, WITHOUT ROWID;

  CREATE TABLE vector_packs (
    analysis_id INTEGER PRIMARY KEY REFERENCES analyses ON DELETE CASCADE,
    numbers BLOB NOT NULL,
    vectors BLOB NOT NULL
  ) STRICT;
  ${SOUND_AND_LINE_TABLES}
  ${SPEAKER_TABLES}
  ${SHOT_TABLES}
  ${TUTORIAL_TABLES}
  ${SAVED_SEARCH_TABLES}
  ${ANSWER_TABLES}
  ${CUT_LIST_TABLES}`,
  `DROP TABLE vector_packs; ${SLAB_TABLES}`,
  FINDER_TABLES,
];
