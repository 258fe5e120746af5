import type { StageName } from '../base/evidence.ts';
import { keptWhile } from '../base/kept.ts';
import type { Analysis } from './analyses.ts';
import { type Connection, Store } from './database.ts';

type Place = [assetId: number, path: string, seconds: number];
type Finished = { channel: StageName; seconds: number };
type Unfinished = Pick<Analysis, 'id' | 'assetId' | 'channel' | 'reached' | 'failure'>;

/** The whole library in few rows and columns. The window asks every second, so the long answers are kept. */
export class OverviewStore extends Store {
  readonly places: () => readonly Place[];
  /** Seconds of footage in each channel that are done, and are not being done again. */
  readonly finished: () => readonly Finished[];

  constructor(db: Connection, revisions: { assets: () => number; library: () => string }) {
    super(db);
    this.places = keptWhile(revisions.assets, () =>
      this.sql<Place>(
        `SELECT id, coalesce(path, former_path) AS place, duration FROM assets LEFT JOIN files ON asset_id = id
         WHERE NOT superseded AND place IS NOT NULL`,
      )
        .raw()
        .all(),
    );
    this.finished = keptWhile(revisions.library, () =>
      this.sql<Finished>(
        `SELECT channel, total(duration) AS seconds FROM (
           SELECT asset_id, channel FROM analyses GROUP BY asset_id, channel HAVING min(complete)
         ) JOIN assets ON assets.id = asset_id WHERE NOT superseded GROUP BY channel`,
      ).all(),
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
