import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { RushesError } from '../base/errors.ts';
import { termsOfFile, termsOfFolders } from './name-terms.ts';

export type Connection = Database.Database;

/** "Rush" in ASCII, so that another program's database is never taken for a library. */
const APPLICATION_ID = 0x52757368;
const BUSY_MILLISECONDS = 30_000;
/** The window's processes all open the library at once, and backing up a large one takes minutes. */
const MIGRATION_MILLISECONDS = 3_600_000;

const versionOf = (db: Connection) => db.pragma('user_version', { simple: true }) as number;

function refuseIfForeign(db: Connection, newest: number): void {
  const hasTables = db.prepare('SELECT 1 FROM sqlite_schema').get() !== undefined;
  if (hasTables && db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new Error('it is a database of another program');
  }
  if (versionOf(db) > newest) throw new Error('it was made by a newer Rushes. Update Rushes to open it');
}

/** Through a connection of its own, since the one that holds the lock cannot do this in its transaction. */
function backUp(path: string, version: number): void {
  const backup = `${path}.version-${version}.backup`;
  rmSync(backup, { force: true });
  const reader = new Database(path, { readonly: true });
  try {
    reader.prepare('VACUUM INTO ?').run(backup);
  } finally {
    reader.close();
  }
}

function migrate(db: Connection, migrations: readonly string[]): void {
  if (versionOf(db) === migrations.length) return;
  db.pragma(`busy_timeout = ${MIGRATION_MILLISECONDS}`);
  db.transaction(() => {
    // Read again: another process may have migrated while this one waited for the lock.
    const found = versionOf(db);
    if (found >= migrations.length) return;
    if (found > 0) backUp(db.name, found);
    for (const step of migrations.slice(found)) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
  db.pragma(`busy_timeout = ${BUSY_MILLISECONDS}`);
}

/** Opens the database at `path`, creating it or bringing it up to date. An older one is backed up first. */
export function openDatabase(path: string, migrations: readonly string[]): Connection {
  let db: Connection | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    db = new Database(path, { timeout: BUSY_MILLISECONDS });
    refuseIfForeign(db, migrations.length);
    // Large pages make packed vectors and thumbnails quick to read. It has no effect on a library that exists.
    db.pragma('page_size = 16384');
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
    db.pragma('foreign_keys = ON');
    db.function('terms_of_file', termsOfFile).function('terms_of_folders', termsOfFolders);
    migrate(db, migrations);
    return db;
  } catch (error) {
    db?.close();
    throw new RushesError(
      'library-unusable',
      `Cannot open the library ${path}: ${(error as Error).message}.`,
      { cause: error },
    );
  }
}

/** A group of queries. Each statement is prepared once, when it is first used. */
export class Store {
  readonly #db: Connection;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(db: Connection) {
    this.#db = db;
  }

  protected sql<Row = never>(source: string): Database.Statement<unknown[], Row> {
    let statement = this.#statements.get(source);
    if (!statement) this.#statements.set(source, (statement = this.#db.prepare(source)));
    return statement as Database.Statement<unknown[], Row>;
  }

  /** The list that a `json_group_array` gives. Many thousand values come several times as fast as row by row. */
  protected gathered<Value>(source: string, ...parameters: unknown[]): Value[] {
    return JSON.parse(
      this.sql<string>(source)
        .pluck()
        .get(...parameters)!,
    ) as Value[];
  }

  protected atomically<Result>(work: () => Result): Result {
    return this.#db.transaction(work).immediate();
  }
}
