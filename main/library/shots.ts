import type { CameraMove } from '../base/shots.ts';
import type { Range } from '../time/ranges.ts';
import { Store } from './database.ts';

export const SHOT_TABLES = `
  -- What a language model saw happen in a shot.
  CREATE TABLE shot_actions (
    asset_id INTEGER NOT NULL REFERENCES assets ON DELETE CASCADE,
    start REAL NOT NULL,
    end REAL NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (asset_id, start)
  ) STRICT;
`;

export interface ShotAction extends Range {
  text: string;
}

export interface MoveRow extends Range {
  assetId: number;
  move: CameraMove;
}

/** What is known of shots beyond their picture's vectors. */
export class ShotStore extends Store {
  actions(assetId: number): ShotAction[] {
    return this.sql<ShotAction>(
      'SELECT start, end, text FROM shot_actions WHERE asset_id = ? ORDER BY start',
    ).all(assetId);
  }

  saveAction(assetId: number, { start, end, text }: ShotAction): void {
    this.sql('REPLACE INTO shot_actions VALUES (?, ?, ?, ?)').run(assetId, start, end, text);
  }

  hasMoves(): boolean {
    return !!this.sql("SELECT 1 FROM analyses WHERE channel = 'camera' AND reached > 0 LIMIT 1").get();
  }

  /** Where the camera makes any of these moves, in these assets or else in any. The newest come first. */
  withMoves(moves: readonly CameraMove[], assets: ReadonlySet<number> | undefined, limit: number): MoveRow[] {
    return this.sql<MoveRow>(
      `SELECT asset_id AS assetId, start, end, text AS move
       FROM serving_analyses AS analysis CROSS JOIN evidence ON analysis_id = analysis.id
       WHERE channel = 'camera' AND text IN (SELECT value FROM json_each(:moves))
         AND (:assets IS NULL OR asset_id IN (SELECT value FROM json_each(:assets)))
       ORDER BY analysis.id DESC LIMIT :limit`,
    ).all({ moves: JSON.stringify(moves), assets: assets ? JSON.stringify([...assets]) : null, limit });
  }
}
