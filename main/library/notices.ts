import { Store } from './database.ts';

/** Why a file or folder is not indexed. */
export interface Notice {
  path: string;
  kind: 'failed' | 'unsupported' | 'in-cloud' | 'copying' | 'folded' | 'removed';
  reason: string;
  /** The file that a proxy or a Live Photo's film is folded under. */
  original?: string | null;
}

export class NoticeStore extends Store {
  all(): Notice[] {
    return this.sql<Notice>('SELECT * FROM notices').all();
  }

  /** What the user took out of folders that are still in the library. */
  removed(): string[] {
    return this.sql<string>("SELECT path FROM notices WHERE kind = 'removed'").pluck().all();
  }

  put(notice: Notice): void {
    this.sql('REPLACE INTO notices VALUES (:path, :kind, :reason, :original)').run({
      original: null,
      ...notice,
    });
  }

  forget(path: string): void {
    this.sql('DELETE FROM notices WHERE path = ?').run(path);
  }
}
