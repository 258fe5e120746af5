import { RushesError } from '../base/errors.ts';
import type { GuideProgress, Step } from '../base/steps.ts';
import { Store } from './database.ts';

export const TUTORIAL_TABLES = `
  -- The shelf. A recording is an asset; a written guide is its own text, so it outlasts its file.
  CREATE TABLE tutorials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    asset_id INTEGER UNIQUE REFERENCES assets,
    -- Whether the asset was in the library before, and so stays there when it leaves the shelf.
    was_footage INTEGER NOT NULL,
    path TEXT,
    text TEXT,
    -- Null until the user changes a step. From then on these serve, whatever indexing finds.
    edited_steps TEXT,
    progress TEXT NOT NULL DEFAULT '{"reached":0,"skipped":[]}'
  ) STRICT;
`;

export interface Tutorial {
  id: number;
  title: string;
  assetId: number | null;
  wasFootage: 0 | 1;
  /** Where it was added from. Pasted text has no path. */
  path: string | null;
  text: string | null;
  /** As JSON. */
  editedSteps: string | null;
  progress: GuideProgress;
}

type Row = Omit<Tutorial, 'progress'> & { progress: string };

const SELECT = `SELECT id, title, asset_id AS assetId, was_footage AS wasFootage, path, text,
  edited_steps AS editedSteps, progress FROM tutorials`;

const toTutorial = (row: Row): Tutorial => ({ ...row, progress: JSON.parse(row.progress) as GuideProgress });

export class TutorialStore extends Store {
  all(): Tutorial[] {
    return this.sql<Row>(`${SELECT} ORDER BY title COLLATE NOCASE, id`).all().map(toTutorial);
  }

  get(id: number): Tutorial {
    const row = this.sql<Row>(`${SELECT} WHERE id = ?`).get(id);
    if (!row) throw new RushesError('not-found', `There is no tutorial ${id} on the shelf.`);
    return toTutorial(row);
  }

  /** The recording with this content or, with no asset, the written guide from this path. */
  find(assetId: number | undefined, path: string): Tutorial | undefined {
    const row = this.sql<Row>(
      `${SELECT} WHERE iif(:assetId, asset_id = :assetId, asset_id IS NULL AND path = :path)`,
    ).get({ assetId, path });
    return row && toTutorial(row);
  }

  assetIds(): Set<number> {
    return new Set(this.sql<number>('SELECT asset_id FROM tutorials WHERE asset_id').pluck().all());
  }

  add(tutorial: Pick<Tutorial, 'title' | 'assetId' | 'wasFootage' | 'path' | 'text'>): number {
    return this.sql<{ id: number }>(
      `INSERT INTO tutorials (title, asset_id, was_footage, path, text)
       VALUES (:title, :assetId, :wasFootage, :path, :text) RETURNING id`,
    ).get(tutorial)!.id;
  }

  setText(id: number, text: string): void {
    this.sql('UPDATE tutorials SET text = ? WHERE id = ?').run(text, id);
  }

  /** With no steps, the edits are dropped. */
  setSteps(id: number, steps: Step[] | undefined): void {
    this.sql('UPDATE tutorials SET edited_steps = ? WHERE id = ?').run(steps && JSON.stringify(steps), id);
  }

  setProgress(id: number, progress: GuideProgress): void {
    this.sql('UPDATE tutorials SET progress = ? WHERE id = ?').run(JSON.stringify(progress), id);
  }

  remove(id: number): void {
    this.sql('DELETE FROM tutorials WHERE id = ?').run(id);
  }
}
