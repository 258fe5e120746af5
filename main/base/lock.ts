import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';

const RETRY_MILLISECONDS = 100;

/**
 * Waits for a lock that holds across processes. It is SQLite's own file lock, so the
 * operating system frees it the moment its holder dies and it can never go stale.
 */
export async function acquireLock(
  path: string,
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<Disposable> {
  mkdirSync(dirname(path), { recursive: true });
  const holder = new Database(path, { timeout: 0 });
  try {
    while (!tryToHold(holder)) {
      onWait?.();
      await sleep(RETRY_MILLISECONDS, undefined, { signal });
    }
  } catch (error) {
    holder.close();
    throw error;
  }
  return { [Symbol.dispose]: () => void holder.close() };
}

function tryToHold(holder: Database.Database): boolean {
  try {
    holder.exec('BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return false;
    throw error;
  }
}
