import { existsSync, type FSWatcher, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, reportBusy } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { isClutter } from './file-kinds.ts';
import { emptyResult, index } from './indexer.ts';
import { scan } from './scan.ts';

const TICK_MILLISECONDS = 500;
/** Network drives send no events, and a system may run out of watches. */
const RESCAN_MILLISECONDS = 300_000;
/** Scanning takes at most this share of the time, however busy a folder is. */
const SCAN_SHARE = 0.1;

/** Tells whether anything has happened in a set of folders. */
class FolderWatch implements Disposable {
  changed = true;
  readonly #watchers: FSWatcher[] = [];

  follow(folders: string[]): void {
    const earlier = this.#watchers.splice(0);
    for (const folder of folders) {
      try {
        const onEvent = (_: string, name: string | null) =>
          (this.changed ||= !name || !(isClutter(name) || name.includes('.sqlite')));
        this.#watchers.push(watch(folder, onEvent).on('error', () => (this.changed = true)));
      } catch {
        // The regular rescan covers a folder that cannot be watched.
      }
    }
    for (const watcher of earlier) watcher.close();
  }

  [Symbol.dispose](): void {
    this.follow([]);
  }
}

async function keepScanning(library: Library, job: Job, onScan: () => void): Promise<never> {
  using folders = new FolderWatch();
  let [lastOnline, lastFolders, scannedAt] = ['', '', 0];
  for (;;) {
    const sources = library.assets.sources().filter((path) => existsSync(path));
    const online = `${sources.join('\0')} ${library.queue.state().revision}`;
    const began = performance.now();
    if (folders.changed || online !== lastOnline || began - scannedAt > RESCAN_MILLISECONDS) {
      folders.changed = false;
      const found = await scan(library, sources, job);
      folders.follow(found.folders);
      // A file may have arrived in a new folder before that was watched.
      const seen = found.folders.join('\0');
      folders.changed ||= seen !== lastFolders || found.notices.some(({ kind }) => kind === 'copying');
      [lastOnline, lastFolders, scannedAt] = [online, seen, performance.now()];
      onScan();
    }
    const rest = Math.min(10_000, (performance.now() - began) / SCAN_SHARE);
    await sleep(Math.max(TICK_MILLISECONDS, rest), undefined, { signal: job.signal });
  }
}

/** Keeps the whole library indexed as its folders change and its drives come and go, until the job is cancelled. */
export async function keepIndexed(
  library: Library,
  outer: Job,
  afterIndexing: () => Promise<unknown>,
): Promise<void> {
  const stop = new AbortController();
  const job = { report: outer.report, signal: AbortSignal.any([outer.signal, stop.signal]) };
  let isDue = false;
  async function keepIndexing(): Promise<never> {
    let [result, since, revision] = [emptyResult(), performance.now(), library.queue.state().revision];
    for (;;) {
      await sleep(TICK_MILLISECONDS, undefined, { signal: job.signal });
      if (!isDue) continue;
      isDue = false;
      const now = library.queue.state().revision;
      // A model that could not be had is asked for again now and then, and not for every new file.
      if (
        result.interrupted.size > 0 ||
        now !== revision ||
        performance.now() - since > RESCAN_MILLISECONDS
      ) {
        [result, since, revision] = [emptyResult(), performance.now(), now];
      }
      await index(library, {}, job, result);
      if (result.indexed.size > 0) await afterIndexing();
      result.indexed.clear();
      reportBusy(job, 'Watching folders');
    }
  }
  const loops = [keepScanning(library, job, () => (isDue = true)), keepIndexing()];
  try {
    await Promise.race(loops);
  } catch (error) {
    if (!outer.signal.aborted) throw error;
  } finally {
    stop.abort();
    await Promise.allSettled(loops);
  }
}
