import { STAGE_NAMES, type StageName } from '../base/evidence.ts';
import { keptWhile } from '../base/kept.ts';
import type { MediaInfo, Shoot } from '../base/media-info.ts';
import type { Analysis } from './analyses.ts';
import type { Asset } from './assets.ts';
import { type Connection, Store } from './database.ts';

/** The part of an asset that is wanted of every one at once. It takes half as long to read as the whole. */
export interface Listing extends Pick<Asset, 'id' | 'paths'> {
  media: Pick<MediaInfo, 'duration' | 'shoot'>;
}
export type Listings = ReadonlyMap<number, Listing>;

type Finished = { channel: StageName; seconds: number };
type Unfinished = Pick<Analysis, 'id' | 'assetId' | 'channel' | 'reached' | 'failure'>;

/** The whole library in few rows and columns. The window asks every second, so the long answers are kept. */
export class OverviewStore extends Store {
  /** All assets but those that were saved over, by id. It is the same map until they change. */
  readonly listings: () => Listings;
  /** Seconds of footage in each channel that are done, and are not being done again. */
  readonly finished: () => readonly Finished[];

  constructor(db: Connection, revisions: { assets: () => number; library: () => string }) {
    super(db);
    this.listings = keptWhile(revisions.assets, () => this.#readListings());
    this.finished = keptWhile(revisions.library, () => this.#readFinished());
  }

  #readListings(): Listings {
    const rows = this.gathered<[id: number, path: string, duration: number, shoot: Shoot | null]>(
      `SELECT json_group_array(json_array(id, path, duration, media -> 'shoot'))
       FROM asset_paths CROSS JOIN assets USING (id)`,
    );
    const listings = new Map<number, Listing>();
    for (const [id, path, duration, shoot] of rows) {
      if (listings.has(id)) listings.get(id)!.paths.push(path);
      else listings.set(id, { id, paths: [path], media: { duration, shoot: shoot ?? undefined } });
    }
    return listings;
  }

  #readFinished(): Finished[] {
    // To group the rows by channel, SQLite would sort them all.
    const seconds = this.sql<number[]>(
      `SELECT ${STAGE_NAMES.map(() => 'total(duration) FILTER (WHERE channel = ?)').join()}
       FROM analyses JOIN assets ON assets.id = asset_id WHERE complete AND NOT superseded
         AND analyses.id NOT IN (
           SELECT done.id FROM analyses AS again CROSS JOIN analyses AS done USING (asset_id, channel)
           WHERE NOT again.complete)`,
    )
      .raw()
      .get(...STAGE_NAMES)!;
    return STAGE_NAMES.map((channel, n) => ({ channel, seconds: seconds[n]! }));
  }

  durationsOf(assetIds: Iterable<number>): [id: number, seconds: number][] {
    return this.gathered(
      `SELECT json_group_array(json_array(value, duration))
       FROM json_each(?) CROSS JOIN assets ON assets.id = value`,
      JSON.stringify([...assetIds]),
    );
  }

  cutShort(): number[] {
    return this.sql<number>('SELECT id FROM assets WHERE cut_short').pluck().all();
  }

  /** Whether any of these channels has finished with the asset, or found something in it. */
  hasEvidence(assetId: number, channels: readonly StageName[]): boolean {
    return this.sql<StageName>(
      `SELECT channel FROM analyses WHERE asset_id = ?
       AND (complete OR EXISTS (SELECT 1 FROM evidence WHERE analysis_id = analyses.id))`,
    )
      .pluck()
      .all(assetId)
      .some((channel) => channels.includes(channel));
  }

  unfinished(): Unfinished[] {
    return this.sql<Unfinished>(
      'SELECT id, asset_id AS assetId, channel, reached, failure FROM analyses WHERE NOT complete',
    ).all();
  }
}
