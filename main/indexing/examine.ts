import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { stopsEverything, toFailure } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import type { FileStamp } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import type { Notice } from '../library/notices.ts';
import { cannotRead, type FoundFile } from './discover.ts';
import { identify, isSameStamp, link, stampOf } from './identify.ts';
import { WriteBatch } from './write-batch.ts';

/** A file is taken to be whole once nothing has written to it for this long. */
const SETTLE_MILLISECONDS = 1000;

const stillCopying = ({ path }: FileStamp): Notice => ({
  path,
  kind: 'copying',
  reason: 'It is still being written.',
});

/** Looks inside a file that is new or has changed. Gives its asset, or why it has none, or a notice if that must wait. */
async function examine(
  library: Library,
  file: FoundFile,
  signal: AbortSignal,
): Promise<number | string | Notice> {
  const hasChanged = () => !isSameStamp(stampOf(file.path), file);
  try {
    const age = Date.now() - Math.max(file.touched, file.modified);
    if (Math.abs(age) < SETTLE_MILLISECONDS)
      await sleep(SETTLE_MILLISECONDS - Math.max(0, age), undefined, { signal });
    if (hasChanged()) return stillCopying(file);
    const found = await identify(library, file, signal).catch((error: unknown) => {
      if (toFailure(error).code !== 'unreadable-media') throw error;
      return toFailure(error).message;
    });
    return hasChanged() ? stillCopying(file) : found;
  } catch (error) {
    if (stopsEverything(toFailure(error))) throw error;
    return cannotRead(file.path, error);
  }
}

/** Records what each file is. Gives the notices of those that must wait, and the places that footage has left. */
export async function examineAll(
  library: Library,
  files: FoundFile[],
  isMember: (path: string) => boolean,
  job: Job,
) {
  const report = trackProgress(job, 'Reading files', files.length, 'files');
  const [waiting, left]: [Notice[], FileStamp[]] = [[], []];
  function record(file: FoundFile, found: number | string): void {
    // Meanwhile the user may have removed its folder, or another copy and the asset with that.
    if (!isMember(file.path)) return;
    if (typeof found === 'string') library.assets.recordFile({ ...file, assetId: null, failure: found });
    else if (library.assets.exists(found)) left.push(...link(library, found, file));
    else waiting.push(cannotRead(file.path, new Error('a copy of it was being removed')));
  }
  using writes = new WriteBatch(library);
  await pMap(
    files,
    async (file, done) => {
      job.signal.throwIfAborted();
      report(done, file.path);
      if (!isMember(file.path)) return;
      const found = await examine(library, file, job.signal);
      if (typeof found === 'object') waiting.push(found);
      else writes.add(() => record(file, found));
    },
    { concurrency: availableParallelism() + 1 },
  );
  return { waiting, left };
}
