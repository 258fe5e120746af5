import { RushesError } from '../base/errors.ts';
import { Store } from './database.ts';

export const ANSWER_TABLES = `
  -- An answer is kept as it was given, whatever happens to its footage afterwards.
  CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    question TEXT NOT NULL,
    asked INTEGER NOT NULL,
    answer TEXT NOT NULL
  ) STRICT;
`;

export class AnswerStore extends Store {
  /** The newest first. */
  all(): { id: number; question: string; asked: number }[] {
    return this.sql<{ id: number; question: string; asked: number }>(
      'SELECT id, question, asked FROM answers ORDER BY id DESC',
    ).all();
  }

  get(id: number): unknown {
    const text = this.sql<string>('SELECT answer FROM answers WHERE id = ?').pluck().get(id);
    if (text === undefined) throw new RushesError('not-found', `There is no saved answer ${id}.`);
    return JSON.parse(text);
  }

  save(answer: { question: string }): number {
    return this.sql<number>('INSERT INTO answers (question, asked, answer) VALUES (?, ?, ?) RETURNING id')
      .pluck()
      .get(answer.question, Date.now(), JSON.stringify(answer))!;
  }

  delete(id: number): void {
    this.get(id);
    this.sql('DELETE FROM answers WHERE id = ?').run(id);
  }
}
