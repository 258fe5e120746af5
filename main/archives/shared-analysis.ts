import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { RushesError } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import { rootFinder } from '../base/paths.ts';
import { holdIndexing } from '../indexing/indexing-lock.ts';
import { scan } from '../indexing/scan.ts';
import { addSources, membership, mustExist } from '../indexing/sources.ts';
import { isPresent, type KnownFile, locate } from '../library/assets.ts';
import { type Library, openLibrary } from '../library/library.ts';
import { type Destination, readArchive, writeArchive } from './archive-file.ts';
import { copyFootage, type Incoming, type StageOutcome } from './copy-footage.ts';
import { addOfflineSources, localPath, partsOf } from './places.ts';

/** No file has this date, so a scan checks the content of whatever lies in such a place. */
const UNCHECKED = { modified: -1, folderBorn: null };

/** The assets that have any of `files`. */
function assetsOf(library: Library, files: KnownFile[]): Incoming[] {
  const byAsset = Map.groupBy(files, ({ assetId }) => assetId);
  return library.copies
    .assets()
    .flatMap((asset) => (byAsset.has(asset.id) ? { ...asset, files: byAsset.get(asset.id)! } : []));
}

/** Saves what has been found in the footage under `folder`, and nothing of the rest of the library. */
export async function saveAnalysis(library: Library, folder: string, destination: Destination, job: Job) {
  const isWithin = rootFinder([folder]);
  const files = library.assets.files().filter(({ path }) => isWithin(path));
  const assets = assetsOf(library, files);
  if (assets.length === 0) throw new RushesError('not-found', `The library has no footage in ${folder}.`);
  const label = { kind: 'analysis', folder, savedInFolder: dirname(destination.output) === folder } as const;
  let stages: StageOutcome[] = [];
  const bytes = await writeArchive(library, destination, label, job, async (work) => {
    using archive = openLibrary(work);
    // A folder that only holds some of the library's must not be indexed whole by whoever merges it.
    const sources = library.assets.sources();
    for (const source of rootFinder(sources)(folder) ? [folder] : sources.filter(isWithin))
      archive.assets.addSource(source);
    ({ stages } = await copyFootage(library, assets, archive, job));
  });
  return { file: destination.output, bytes, assets: assets.length, stages };
}

/** Where a path within the folder that was `saved` is, if that folder is now at `folder`. */
const moved = (path: string, saved: string, folder: string) =>
  join(folder, ...partsOf(path.slice(saved.length)));

const filesAt = (archive: Library, saved: string, folder: string): KnownFile[] =>
  archive.assets.files().map((file) => ({ ...file, ...UNCHECKED, path: moved(file.path, saved, folder) }));

/** Where the footage is on this computer: around the archive, beside it, or where it was. */
function findFolder(
  archive: Library,
  path: string,
  label: { folder: string; savedInFolder: boolean },
): string {
  const original = localPath(label.folder);
  const found = [
    label.savedInFolder ? dirname(path) : join(dirname(path), basename(original)),
    original,
  ].find((folder) => filesAt(archive, label.folder, folder).some((file) => isPresent(file.path, file.size)));
  // A folder that only has the same name must not join the library.
  return found ?? (existsSync(original) ? `${original} (${basename(path)})` : original);
}

/** Merges a saved analysis by content. Its folder, which is `at` if that is given, joins the library. */
export function mergeAnalysis(library: Library, path: string, at: string | undefined, job: Job) {
  if (at) mustExist(at);
  return readArchive(library, { path, kind: 'analysis' }, job, async (archive, label) => {
    const folder = at ?? findFolder(archive, path, label);
    const sources = archive.assets.sources().map((source) => moved(source, label.folder, folder));
    const here = sources.filter((source) => existsSync(source));
    using _indexing = await holdIndexing(library, job);
    addSources(library, here);
    // What the user took out of the folder stays out.
    const [isHere, isMember] = [rootFinder(here), membership(library)];
    const files = filesAt(archive, label.folder, folder).filter(
      (file) => !isHere(file.path) || isMember(file.path),
    );
    const { assetIds, ...copied } = await copyFootage(archive, assetsOf(archive, files), library, job);
    addOfflineSources(library, sources);
    await scan(library, here, job);
    const offline = [...assetIds.values()].filter((id) => !locate(library.assets.named(id)).online);
    return { folder, assets: assetIds.size, offline: offline.length, ...copied };
  });
}
