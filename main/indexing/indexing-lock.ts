import { join } from 'node:path';
import { type Job, reportBusy } from '../base/job.ts';
import { acquireLock } from '../base/lock.ts';
import type { Library } from '../library/library.ts';

/** While another process indexes, this often it is checked whether that has done this one's work too. */
const LOCK_MILLISECONDS = 2000;
const INDEXING_LOCK = 'indexing.lock';
/** Indexing passes through this on the way to its lock, so whoever holds it is next. */
const TURNSTILE = 'turnstile.lock';

/** Stops indexing in every process, until the result is disposed of. Then it looks again at what is left. */
export async function holdIndexing({ folder, queue }: Library, { signal }: Job): Promise<Disposable> {
  using _turnstile = await acquireLock(join(folder, TURNSTILE), { signal });
  const lock = await acquireLock(join(folder, INDEXING_LOCK), { signal, onWait: () => queue.interrupt() });
  return {
    [Symbol.dispose]() {
      lock[Symbol.dispose]();
      queue.interrupt();
    },
  };
}

/** The right to index, unless another process keeps it for a while. */
export async function tryLock({ folder }: Library, job: Job): Promise<Disposable | undefined> {
  (await acquireLock(join(folder, TURNSTILE), { signal: job.signal }))[Symbol.dispose]();
  const timeout = AbortSignal.timeout(LOCK_MILLISECONDS);
  const onWait = () => reportBusy(job, 'Waiting for other indexing of this library');
  return acquireLock(join(folder, INDEXING_LOCK), {
    signal: AbortSignal.any([job.signal, timeout]),
    onWait,
  }).catch((error: unknown) => {
    if (job.signal.aborted || !timeout.aborted) throw error;
    return undefined;
  });
}
