import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import { RushesError } from '../base/errors.ts';
import { rootFinder } from '../base/paths.ts';
import type { Library } from '../library/library.ts';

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
  const removed = library.atomically(() => {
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
  library.slabs.tidy();
  return removed;
}

/** Tells whether a path is still part of the library, as the user may remove a folder while it is being read. */
export function membership(library: Library): (path: string) => boolean {
  let revision: number | undefined;
  let isMember: (path: string) => boolean;
  return (path) => {
    const now = library.queue.state().revision;
    if (now !== revision) {
      const sources = new Set(library.assets.sources());
      const rootOf = rootFinder([...sources, ...library.notices.removed()]);
      [revision, isMember] = [now, (asked) => sources.has(rootOf(asked)!)];
    }
    return isMember(path);
  };
}
