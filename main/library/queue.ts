import type { StageName } from '../base/evidence.ts';
import { Store } from './database.ts';

export interface QueueState {
  paused: boolean;
  gentle: boolean;
  /** Changes whenever the indexer should drop what it is doing and look again. */
  revision: number;
}

export class QueueStore extends Store {
  state(): QueueState {
    const row = this.sql<Record<keyof QueueState, number>>('SELECT * FROM queue').get()!;
    return { paused: row.paused === 1, gentle: row.gentle === 1, revision: row.revision };
  }

  set(setting: 'paused' | 'gentle', on: boolean): void {
    this.sql(`UPDATE queue SET ${setting} = :on, revision = revision + 1 WHERE ${setting} <> :on`).run({
      on: Number(on),
    });
  }

  interrupt(): void {
    this.sql('UPDATE queue SET revision = revision + 1').run();
  }

  /** Puts assets before all others. It writes nothing for those that are finished or already there. */
  bringForward(assetIds: Iterable<number>): void {
    const waiting = this.sql(
      `SELECT 1 FROM analyses WHERE asset_id = :id AND NOT complete AND failure IS NULL AND NOT EXISTS (
         SELECT 1 FROM wanted WHERE asset_id = :id AND revision = (SELECT max(revision) FROM wanted))`,
    );
    const moved = [...assetIds].filter((id) => waiting.get({ id }));
    if (moved.length > 0) this.want(moved);
  }

  want(assetIds: number[]): void {
    this.atomically(() => {
      this.interrupt();
      for (const id of assetIds) this.sql('REPLACE INTO wanted SELECT ?, revision FROM queue').run(id);
    });
  }

  /** The assets that were asked for, in groups, the latest first. */
  wanted(): number[][] {
    return this.sql<string>(
      'SELECT json_group_array(asset_id) FROM wanted GROUP BY revision ORDER BY revision DESC',
    )
      .pluck()
      .all()
      .map((ids) => JSON.parse(ids) as number[]);
  }

  /** Changes when footage or subtitles arrive. */
  arrivals(): string {
    return this.sql<string>(
      "SELECT concat((SELECT max(id) FROM assets), ' ', (SELECT max(rowid) FROM subtitles))",
    )
      .pluck()
      .get()!;
  }

  note(channel: StageName, column: 'pace' | 'lacking', value: number | string | null): void {
    this.sql(
      `INSERT INTO stages (channel, ${column}) VALUES (?, ?) ON CONFLICT DO UPDATE SET ${column} = excluded.${column}`,
    ).run(channel, value);
  }

  stages(): { channel: StageName; pace: number | null; lacking: string | null }[] {
    return this.sql<ReturnType<QueueStore['stages']>[number]>('SELECT * FROM stages').all();
  }
}
