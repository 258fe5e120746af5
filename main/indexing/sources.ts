import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { RushesError } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { rootFinder } from '../base/paths.ts';
import { type FileStamp, locate } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { discover } from './discover.ts';
import { forgetEmptiedSources, link, recognise } from './identify.ts';

export function mustExist(path: string): void {
  if (!existsSync(path)) throw new RushesError('not-found', `${path} does not exist.`);
}

/** Makes `paths` part of the library, with whatever was removed from under them. */
export function addSources(library: Library, paths: string[]): void {
  paths.forEach(mustExist);
  const isAdded = rootFinder(paths);
  const sourceOf = rootFinder(library.assets.sources());
  const removed = library.notices.removed();
  const isRemoved = rootFinder(removed);
  const named = new Set(paths);
  library.atomically(() => {
    for (const path of paths) if (!sourceOf(path) || isRemoved(path)) library.assets.addSource(path);
    for (const path of removed) if (named.has(path)) library.notices.forget(path);
    for (const source of library.assets.sources()) {
      if (!named.has(source) && isAdded(source) && !isRemoved(source) && existsSync(source))
        library.assets.removeSource(source);
    }
  });
}

/** Takes files and folders out of the library, and nothing off the disk. Returns how many assets went. */
export function removeSources(library: Library, paths: string[]): number {
  const { assets, notices } = library;
  const rootOf = rootFinder(paths);
  const under = <Item extends { path: string }>(items: Item[]) => items.filter(({ path }) => rootOf(path));
  return library.atomically(() => {
    const [files, displaced, noted] = [
      under(assets.files()),
      under(assets.displaced()),
      under(notices.all()),
    ];
    const sources = under(assets.sources().map((path) => ({ path })));
    const met = new Set([files, displaced, noted, sources].flat().map(({ path }) => rootOf(path)));
    const stranger = paths.find(
      (path) => !met.has(path) && !paths.some((other) => path.startsWith(other + sep)),
    );
    if (stranger) throw new RushesError('not-found', `${stranger} is not in the library.`);

    for (const { path } of files) assets.forgetFile(path);
    for (const { path } of noted) notices.forget(path);
    for (const { path } of sources) assets.removeSource(path);
    const touched = new Set([
      ...files.flatMap(({ assetId }) => assetId ?? []),
      ...displaced.map(({ id }) => id),
    ]);
    const gone = [...touched].filter((id) => assets.filesOf(id).length === 0);
    for (const id of gone) assets.remove(id);
    // What lies in a folder that stays would otherwise be found again.
    const sourceOf = rootFinder(assets.sources());
    for (const path of paths)
      if (sourceOf(path)) notices.put({ path, kind: 'removed', reason: 'Removed by you' });
    library.queue.interrupt();
    return gone.length;
  });
}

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
  for (const [done, file] of candidates.entries()) {
    job.signal.throwIfAborted();
    report(done, file.path);
    const { assetId } = await recognise(library, file);
    if (!assetId || !offline.delete(assetId)) continue;
    const [was, ...others] = link(library, assetId, file, () => true);
    relinked++;
    if (was) left.push(was, ...others);
    // Where a whole folder has moved, the folder is watched in its new place. Otherwise only the file is.
    const source = was && formerSourceOf(was.path);
    const within = source && !existsSync(source) ? was.path.slice(source.length) : '';
    const moved = within && file.path.endsWith(within) && file.path.slice(0, -within.length);
    sources.add(moved && moved.length >= place.length ? moved : file.path);
  }
  const isWithin = rootFinder([...sources].filter((path) => !library.assets.file(path)));
  addSources(
    library,
    [...sources].filter((path) => (isWithin(path) ?? path) === path),
  );
  forgetEmptiedSources(library, left);
  return { relinked, stillOffline: offline.size };
}
