import { Store } from './database.ts';

/**
 * Tables that a restore fills in its own way, or that can be made again. So are those that refer to an
 * analysis. Every other table holds what the user made, so a new one is restored without being named here.
 */
const NOT_USER_RECORDS = new Set(
  `archive_label sources assets files catalogue notices subtitles analyses hearings heard corrections
   speaker_names queue wanted stages slabs`.split(/\s+/),
);
/** Columns that change while the thing stays the same. */
const INCIDENTAL = new Set(['modified', 'path', 'progress', 'was_footage']);
/** Columns by which the user tells things apart. */
const TITLES = ['name', 'title'];
const ASSET_ID_IN_JSON = /(?<=[{,]"assetId":)\d+/g;
const RESTORED_SUFFIX = ' (restored)';

type Row = Record<string, unknown>;
/** For each table, the ids here of the other library's rows. */
type Ids = Map<string, Map<unknown, unknown>>;

interface Table {
  name: string;
  /** The column that SQLite numbers, if there is one. */
  id?: string;
  key: string[];
  columns: string[];
  references: { column: string; table: string; cascades: 0 | 1 }[];
}

/** A row with the rows that are deleted with it: a cut list with its clips. */
interface UserRecord {
  table: Table;
  row: Row;
  parts: UserRecord[];
}

export interface RestoredRecords {
  /** In words: "cut lists". */
  kind: string;
  added: number;
  /** Those for which the library has something else under the same key, which stands, but for its blanks. */
  passedOver: number;
}

const quoted = (name: string) => `"${name}"`;

/** Reads and restores what the user made, whatever its tables, by following their foreign keys. */
export class UserRecordStore extends Store {
  #describe(name: string): Table {
    const columns = this.sql<{ name: string; type: string; pk: number }>(
      'SELECT name, type, pk FROM pragma_table_info(?)',
    ).all(name);
    const references = this.sql<Table['references'][number]>(
      `SELECT "from" AS "column", "table", on_delete = 'CASCADE' AS cascades FROM pragma_foreign_key_list(?)`,
    ).all(name);
    const key = columns.filter(({ pk }) => pk);
    const isNumbered =
      key.length === 1 &&
      key[0]!.type === 'INTEGER' &&
      !references.some(({ column }) => column === key[0]!.name);
    return {
      name,
      id: isNumbered ? key[0]!.name : undefined,
      key: key.map((column) => column.name),
      columns: columns.map((column) => column.name),
      references,
    };
  }

  /** In the order in which they were made, which puts a table after those that it refers to. */
  tables(): Table[] {
    const derived = new Set(['analyses']);
    return this.sql<string>(
      `SELECT name FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'
       AND name IN (SELECT name FROM pragma_table_list WHERE type = 'table') ORDER BY rowid`,
    )
      .pluck()
      .all()
      .map((name) => this.#describe(name))
      .filter(({ name, references }) => {
        if (references.some(({ table }) => derived.has(table))) derived.add(name);
        return !derived.has(name) && !NOT_USER_RECORDS.has(name);
      });
  }

  #records(tables: Table[]): UserRecord[] {
    const roots: UserRecord[] = [];
    const byKey = new Map<string, Map<unknown, UserRecord>>();
    for (const table of tables) {
      const owner = table.references.find((reference) => reference.cascades && byKey.has(reference.table));
      const order = (table.key.length > 0 ? table.key.map(quoted) : ['rowid']).join();
      const records = this.sql<Row>(
        `SELECT ${table.columns.map(quoted).join()} FROM ${quoted(table.name)} ORDER BY ${order}`,
      )
        .all()
        .map((row): UserRecord => ({ table, row, parts: [] }));
      for (const record of records)
        (byKey.get(owner?.table ?? '')?.get(record.row[owner!.column])?.parts ?? roots).push(record);
      byKey.set(table.name, new Map(records.map((record) => [record.row[table.key[0]!], record])));
    }
    return roots;
  }

  #insert({ table, row, parts }: UserRecord, ids: Ids): boolean {
    const values = translated({ table, row }, ids);
    const title = table.id && TITLES.find((column) => values[column]);
    if (title && this.sql(`SELECT 1 FROM ${quoted(table.name)} WHERE ${title} = ?`).get(values[title]))
      values[title] = `${values[title] as string}${RESTORED_SUFFIX}`;
    const columns = Object.keys(values).map(quoted);
    const insert = `INSERT INTO ${quoted(table.name)} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
    const inserted = this.sql<Row>(`${insert} ON CONFLICT DO NOTHING RETURNING *`).get(Object.values(values));
    if (!inserted) {
      const blanks = columns.map((column) => `${column} = coalesce(${column}, excluded.${column})`);
      this.sql(`${insert} ON CONFLICT DO UPDATE SET ${blanks.join()}`).run(Object.values(values));
      return false;
    }
    pair(ids, table, row, inserted);
    for (const part of parts) this.#insert(part, ids);
    return true;
  }

  /** Adds the records of `other` that this library lacks. `assetIds` gives the id here of each of its assets. */
  addFrom(other: UserRecordStore, assetIds: Map<number, number>): RestoredRecords[] {
    return this.atomically(() => {
      const tables = this.tables();
      const ids: Ids = new Map([['assets', assetIds]]);
      const ownAssets = this.sql<[number, number]>('SELECT id, id FROM assets').raw().all();
      const ownIds: Ids = new Map([['assets', new Map(ownAssets)]]);
      const own = Map.groupBy(this.#records(tables), (record) => identityOf(record, ownIds));
      const counts = new Map<Table, RestoredRecords>();
      for (const record of other.#records(tables)) {
        const { table, row } = record;
        const twin = own.get(identityOf(record, ids))?.shift();
        if (twin) {
          pair(ids, table, row, twin.row);
          continue;
        }
        if (!counts.has(table))
          counts.set(table, { kind: table.name.replaceAll('_', ' '), added: 0, passedOver: 0 });
        counts.get(table)![this.#insert(record, ids) ? 'added' : 'passedOver']++;
      }
      return [...counts.values()];
    });
  }
}

function pair(ids: Ids, { name, key }: Table, theirs: Row, ours: Row): void {
  if (!ids.has(name)) ids.set(name, new Map());
  ids.get(name)!.set(theirs[key[0]!], ours[key[0]!]);
}

/** The row without its own id, and with this library's ids for what it refers to. */
function translated({ table, row }: Omit<UserRecord, 'parts'>, ids: Ids): Row {
  const values = { ...row };
  if (table.id) delete values[table.id];
  for (const { column, table: target } of table.references)
    values[column] = ids.get(target)?.get(row[column]) ?? row[column];
  // Footage that is no longer known gets a number that none has, and not that of other footage.
  const renumbered = (id: string) => String((ids.get('assets')!.get(Number(id)) as number | undefined) ?? 0);
  for (const [column, value] of Object.entries(values))
    if (typeof value === 'string') values[column] = value.replace(ASSET_ID_IN_JSON, renumbered);
  return values;
}

/** Equal for records that say the same, in whichever library. */
function identityOf(record: UserRecord, ids: Ids): string {
  const contentOf = (part: UserRecord, owner?: Table): unknown[] => {
    const link = part.table.references.find(({ table }) => table === owner?.name)?.column;
    const values = Object.entries(translated(part, ids))
      .filter(([column]) => column !== link && !INCIDENTAL.has(column))
      .map(([column, value]) =>
        TITLES.includes(column) ? String(value).replace(RESTORED_SUFFIX, '') : value,
      );
    return [
      part.table.name,
      values,
      part.parts.map((inner) => JSON.stringify(contentOf(inner, part.table))).sort(),
    ];
  };
  return JSON.stringify(contentOf(record));
}
