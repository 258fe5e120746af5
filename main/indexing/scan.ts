import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import pMap from 'p-map';
import { attempt, unwrap } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import type { FileStamp } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { probe } from '../media/probe.ts';
import { discover, type FoundFile, type Problem } from './discover.ts';
import { fingerprintOf } from './fingerprint.ts';

const isUnchanged = (known: FileStamp | undefined, now: FileStamp) =>
  known?.size === now.size && known.modified === now.modified;

async function identify({ assets }: Library, { path, size, modified }: FoundFile, signal: AbortSignal) {
  const outcome = await attempt(async () => {
    const fingerprint = await fingerprintOf(path, size);
    return assets.idOfFingerprint(fingerprint) ?? assets.create(fingerprint, await probe(path, signal));
  });
  if (!outcome.ok && ['cancelled', 'tool-missing'].includes(outcome.error.code)) unwrap(outcome);
  const file = {
    path,
    size,
    modified,
    assetId: outcome.ok ? outcome.value : null,
    failure: outcome.ok ? null : outcome.error.message,
  };
  assets.recordFile(file);
  return file;
}

/** Brings the library's list of files up to date with what is under `roots`. */
export async function scan(library: Library, roots: string[], job: Job) {
  const { files, problems } = discover(roots);
  const known = new Map(library.assets.files().map((file) => [file.path, file]));
  const changed = files.filter((file) => !isUnchanged(known.get(file.path), file));
  const report = trackProgress(job, 'Reading files', changed.length, 'files');
  let done = 0;
  await pMap(
    changed,
    async (file) => {
      report(done++, file.path);
      known.set(file.path, await identify(library, file, job.signal));
    },
    { concurrency: availableParallelism() + 1, signal: job.signal },
  );

  const assetIds = new Set<number>();
  const failures: Problem[] = [...problems];
  const read = Map.groupBy(library.subtitles.files(), (file) => file.assetId);
  for (const { path, subtitles } of files) {
    const { assetId, failure } = known.get(path)!;
    if (!assetId) {
      failures.push({ path, reason: failure! });
      continue;
    }
    assetIds.add(assetId);
    for (const stamp of subtitles) {
      if (
        isUnchanged(
          read.get(assetId)?.find((file) => file.path === stamp.path),
          stamp,
        )
      )
        continue;
      const { readSubtitleFile } = await import('../media/subtitles.ts');
      const outcome = await attempt(() => readSubtitleFile(stamp.path));
      const cues = outcome.ok ? outcome.value : [];
      const digest =
        cues.length > 0 ? createHash('sha1').update(JSON.stringify(cues)).digest('base64url') : '';
      library.subtitles.record(
        { ...stamp, assetId, digest, failure: outcome.ok ? null : outcome.error.message },
        { cues },
      );
    }
  }
  return { assetIds, failures };
}
