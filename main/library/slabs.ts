import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { toBlocks } from '../../native-models/vector-blocks.ts';
import type { StageName } from '../base/evidence.ts';
import { type Connection, Store } from './database.ts';
import type { EvidenceStore } from './evidence.ts';
import { laySlabs, SLAB_ROWS, type SlabLayout } from './slab-layout.ts';

export const SLAB_TABLES = `
  -- The vectors of finished analyses again, many to a row, since millions of rows take many seconds to read.
  -- The bytes are in a file of this name, which is ten times as quick to read as a blob. A slab never changes.
  CREATE TABLE slabs (
    name TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    size INTEGER NOT NULL,
    width INTEGER NOT NULL,
    asset_ids BLOB NOT NULL,
    firsts BLOB NOT NULL,
    ids BLOB NOT NULL,
    starts BLOB NOT NULL,
    ends BLOB NOT NULL,
    scales BLOB NOT NULL,
    sums BLOB NOT NULL
  ) STRICT;
  CREATE INDEX slabs_by_channel ON slabs (channel, size, name);

  -- An analysis that is in no slab is read from its evidence.
  ALTER TABLE analyses ADD COLUMN slab TEXT REFERENCES slabs ON DELETE SET NULL;
  CREATE INDEX analyses_by_slab ON analyses (slab, channel, complete, reached);
  CREATE TRIGGER break_slab_of_dropped AFTER DELETE ON analyses WHEN old.slab IS NOT NULL BEGIN
    DELETE FROM slabs WHERE name = old.slab;
  END;
  CREATE TRIGGER break_slab_of_superseded AFTER UPDATE OF superseded ON assets WHEN new.superseded BEGIN
    DELETE FROM slabs WHERE name IN (SELECT slab FROM analyses WHERE asset_id = new.id);
  END;
`;

/** Only these channels' vectors are scanned. */
const SCANNED: StageName[] = ['picture', 'speech'];
/** Fewer rows and analyses than this are quick to read as they are. */
const FEWEST_PACKED = 2048;
const EXTENSION = '.slab';

const LOOSE = 'serving_analyses AS analysis WHERE slab IS NULL AND channel = :channel AND complete = 1';

type Blobs = Record<Exclude<keyof SlabLayout, 'width'>, Buffer<ArrayBuffer>>;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength);

export class SlabStore extends Store {
  readonly #folder: string;
  readonly #evidence: EvidenceStore;

  constructor(db: Connection, libraryFolder: string, evidence: EvidenceStore) {
    super(db);
    this.#folder = join(libraryFolder, 'vectors');
    this.#evidence = evidence;
  }

  names(channel: StageName): string[] {
    return this.sql<string>('SELECT name FROM slabs WHERE channel = ? ORDER BY rowid').pluck().all(channel);
  }

  layoutOf(name: string): SlabLayout {
    const row = this.sql<Blobs & { width: number }>(
      'SELECT width, asset_ids AS assetIds, firsts, ids, starts, ends, scales, sums FROM slabs WHERE name = ?',
    ).get(name)!;
    return {
      width: row.width,
      assetIds: new Uint32Array(row.assetIds.buffer),
      firsts: new Uint32Array(row.firsts.buffer),
      ids: new Uint32Array(row.ids.buffer),
      starts: new Float64Array(row.starts.buffer),
      ends: new Float64Array(row.ends.buffer),
      scales: new Float32Array(row.scales.buffer),
      sums: new Float32Array(row.sums.buffer),
    };
  }

  pathOf(name: string): string {
    return join(this.#folder, name + EXTENSION);
  }

  /** What a slab's file holds, for when that has gone. */
  blocksOf({ ids, width }: SlabLayout): Int8Array {
    const vectorOf = this.sql<Uint8Array>('SELECT vector FROM evidence WHERE id = ?').pluck();
    return toBlocks(
      Array.from(ids, (id) => vectorOf.get(id)),
      width,
    ).blocks;
  }

  /** Call when an analysis's evidence changes. */
  breakUp(analysisId: number): void {
    this.sql('DELETE FROM slabs WHERE name = (SELECT slab FROM analyses WHERE id = ?)').run(analysisId);
  }

  /** Makes one slab in each of these channels where enough is loose. Returns whether it made any. */
  packSome(channels = SCANNED): boolean {
    const due = () =>
      channels.filter((channel) => SCANNED.includes(channel) && this.#looseSize(channel) >= FEWEST_PACKED);
    if (due().length === 0) return false;
    this.atomically(() => due().forEach((channel) => this.#pack(channel)));
    this.tidy();
    return true;
  }

  /** Removes the files of slabs that are no more, and forgets the slabs that have lost theirs. */
  tidy(): void {
    const findStrays = () => {
      const names = new Set(SCANNED.flatMap((channel) => this.names(channel)));
      const files = existsSync(this.#folder) ? readdirSync(this.#folder) : [];
      return {
        files: files.filter(
          (file) => file.includes(EXTENSION) && !names.delete(file.slice(0, -EXTENSION.length)),
        ),
        names,
      };
    };
    const seen = findStrays();
    if (seen.files.length + seen.names.size === 0) return;
    // Only under the lock is it sure that no other process is writing a slab.
    this.atomically(() => {
      const { files, names } = findStrays();
      for (const file of files) rmSync(join(this.#folder, file), { force: true });
      for (const name of names) this.sql('DELETE FROM slabs WHERE name = ?').run(name);
    });
  }

  #looseSize(channel: StageName): number {
    return this.sql<number>(
      `SELECT total(size) FROM (
         SELECT 1 + (SELECT count(*) FROM evidence WHERE analysis_id = analysis.id) AS size FROM ${LOOSE} LIMIT :most)`,
    )
      .pluck()
      .get({ channel, most: FEWEST_PACKED })!;
  }

  #pack(channel: StageName): void {
    // Small slabs are joined once they would fill one, so each vector is written twice at most.
    const small = `FROM slabs WHERE channel = :channel AND size < ${SLAB_ROWS}`;
    const inSmall = this.sql<number>(`SELECT total(size) ${small}`).pluck().get({ channel })!;
    if (inSmall + this.#looseSize(channel) >= 1.125 * SLAB_ROWS) this.sql(`DELETE ${small}`).run({ channel });

    const loose = this.sql<{ id: number; assetId: number }>(
      `SELECT id, asset_id AS assetId FROM ${LOOSE} ORDER BY id`,
    ).all({
      channel,
    });
    const [slab] = laySlabs(loose.values().map((own) => ({ ...own, rows: this.#evidence.vectors(own.id) })));
    const { width, assetIds, firsts, ids, starts, ends, scales, sums } = slab!.layout;
    const name = crypto.randomUUID();
    mkdirSync(this.#folder, { recursive: true });
    writeFileAtomic.sync(this.pathOf(name), bytesOf(slab!.blocks));
    this.sql('INSERT INTO slabs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)').run(
      name,
      channel,
      ids.length,
      width,
      ...[assetIds, firsts, ids, starts, ends, scales, sums].map(bytesOf),
    );
    for (const { id } of slab!.tracks) this.sql('UPDATE analyses SET slab = ? WHERE id = ?').run(name, id);
  }
}
