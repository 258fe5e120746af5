import { dirname, sep } from 'node:path';
import type { Listing } from '../library/overview.ts';

/** What there is to filter by. */
export interface FilterChoices {
  /** The most used first. */
  cameras: { name: string; files: number }[];
  /** The added folders and those within them that hold footage, each before its children, whose files it counts. */
  folders: { path: string; files: number }[];
  /** The first and the last day of shooting. */
  dates?: { first: string; last: string };
}

const countOne = (counts: Map<string, number>, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);

/** `folder` and its parents, up to the outermost one that the user added. */
function lineageOf(folder: string, sources: ReadonlySet<string>): string[] {
  const lineage = [folder];
  for (let path = folder; path !== dirname(path); path = dirname(path)) lineage.push(dirname(path));
  return lineage.slice(
    0,
    1 +
      Math.max(
        0,
        lineage.findLastIndex((path) => sources.has(path)),
      ),
  );
}

export function filterChoicesOf(assets: readonly Listing[], sources: ReadonlySet<string>): FilterChoices {
  const [cameras, folders] = [new Map<string, number>(), new Map<string, number>()];
  const lineages = new Map<string, string[]>();
  const lineageOfFile = (path: string) => {
    const folder = dirname(path);
    if (!lineages.has(folder)) lineages.set(folder, lineageOf(folder, sources));
    return lineages.get(folder)!;
  };
  const days = new Set<string>();
  for (const { media, paths } of assets) {
    if (media.shoot?.camera) countOne(cameras, media.shoot.camera);
    if (media.shoot?.date) days.add(media.shoot.date.slice(0, 10));
    for (const folder of paths.length === 1
      ? lineageOfFile(paths[0]!)
      : new Set(paths.flatMap(lineageOfFile)))
      countOne(folders, folder);
  }
  const inOrder = [...days].sort();
  const { compare } = new Intl.Collator('en', { numeric: true });
  return {
    cameras: [...cameras]
      .map(([name, files]) => ({ name, files }))
      .sort((a, b) => b.files - a.files || compare(a.name, b.name)),
    folders: [...folders]
      // A tab sorts before anything in a name, which keeps a folder's children next to it.
      .map(([path, files]) => ({ path, files, key: path.replaceAll(sep, '\t') }))
      .sort((a, b) => compare(a.key, b.key))
      .map(({ path, files }) => ({ path, files })),
    dates: inOrder.length > 0 ? { first: inOrder[0]!, last: inOrder.at(-1)! } : undefined,
  };
}
