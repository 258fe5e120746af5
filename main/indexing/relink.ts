import { existsSync } from 'node:fs';
import { type Job, trackProgress } from '../base/job.ts';
import { rootFinder } from '../base/paths.ts';
import { type FileStamp, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { discover, type FoundFile } from './discover.ts';
import { forgetEmptiedSources, link, recognise } from './identify.ts';
import { addSources, mustExist } from './sources.ts';
import { WriteBatch } from './write-batch.ts';

/** Looks under `place` for footage that is offline, by content, and adds nothing else. */
export async function relink(
  library: Library,
  place: string,
  job: Job,
): Promise<{ relinked: number; stillOffline: number }> {
  mustExist(place);
  const offline = new Map(
    library.assets
      .all()
      .filter((asset) => !locate(asset).online)
      .map(({ id, size }) => [id, size]),
  );
  const sizes = new Set(offline.values());
  const candidates = discover([place]).files.filter(({ size }) => sizes.has(size));
  const report = trackProgress(job, 'Relinking', candidates.length, 'files');
  const formerSourceOf = rootFinder(library.assets.sources());
  const left: FileStamp[] = [];
  const sources = new Set<string>();
  let relinked = 0;
  function moveTo(file: FoundFile, assetId: number): void {
    const [was, ...others] = link(library, assetId, file, () => true);
    relinked++;
    if (was) left.push(was, ...others);
    // Where a whole folder has moved, the folder is watched in its new place. Otherwise only the file is.
    const source = was && formerSourceOf(was.path);
    const within = source && !existsSync(source) ? was.path.slice(source.length) : '';
    const moved = within && file.path.endsWith(within) && file.path.slice(0, -within.length);
    sources.add(moved && moved.length >= place.length ? moved : file.path);
  }
  using writes = new WriteBatch(library);
  for (const [done, file] of candidates.entries()) {
    job.signal.throwIfAborted();
    report(done, file.path);
    const { assetId } = await recognise(library, file);
    if (assetId && offline.delete(assetId)) writes.add(() => moveTo(file, assetId));
  }
  writes.commit();
  const isWithin = rootFinder([...sources].filter((path) => !library.assets.file(path)));
  addSources(
    library,
    [...sources].filter((path) => (isWithin(path) ?? path) === path),
  );
  forgetEmptiedSources(library, left);
  return { relinked, stillOffline: offline.size };
}
