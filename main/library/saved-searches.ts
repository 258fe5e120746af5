import { Store } from './database.ts';

export const SAVED_SEARCH_TABLES = `
  CREATE TABLE saved_searches (id INTEGER PRIMARY KEY, search TEXT NOT NULL) STRICT;
`;

export class SavedSearchStore extends Store {
  /** Oldest first. */
  all(): unknown[] {
    return this.sql<string>('SELECT search FROM saved_searches ORDER BY id')
      .pluck()
      .all()
      .map((search): unknown => JSON.parse(search));
  }

  set(searches: object[]): void {
    this.atomically(() => {
      this.sql('DELETE FROM saved_searches').run();
      for (const search of searches)
        this.sql('INSERT INTO saved_searches (search) VALUES (?)').run(JSON.stringify(search));
    });
  }
}
