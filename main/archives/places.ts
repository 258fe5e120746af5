import { resolve, sep } from 'node:path';
import { rootFinder } from '../base/paths.ts';
import type { Library } from '../library/library.ts';

export const partsOf = (path: string): string[] => path.split(/[\\/]/).filter(Boolean);

/** A path from any computer as one that this system can hold: `E:\Shoot` becomes `/E/Shoot`. */
export const localPath = (path: string): string =>
  path === resolve(path) ? path : resolve(sep, ...partsOf(path.replace(':', '')));

/** Lists those of `sources` that footage has been placed in and that no source covers, so that they can be relinked. */
export function addOfflineSources({ assets, overview }: Library, sources: string[]): void {
  const [isCovered, sourceOf] = [rootFinder(assets.sources()), rootFinder(sources)];
  const places = [...overview.listings().values()].flatMap(({ paths }) => paths);
  const wanted = places.flatMap((path) => (isCovered(path) ? [] : (sourceOf(path) ?? [])));
  for (const source of new Set(wanted)) assets.addSource(source);
}
