import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { RushesError } from '../base/errors.ts';
import { isDriveAway, rootFinder } from '../base/paths.ts';
import type { FileStamp } from '../library/assets.ts';
import type { Library } from '../library/library.ts';
import { probe } from '../media/probe.ts';
import type { FoundFile } from './discover.ts';
import { detailOf, fingerprintOf } from './fingerprint.ts';

export const isSameStamp = (known: FileStamp | undefined, now: FileStamp): boolean =>
  known?.size === now.size && known.modified === now.modified;

export function stampOf(path: string): FileStamp {
  const { size, mtimeMs } = statSync(path);
  return { path, size, modified: mtimeMs };
}

const isGone = ({ path }: FileStamp) => !existsSync(path);

/** The asset that has this file's content, if the library has one. No decoder is run. */
export async function recognise(
  { assets }: Library,
  file: FileStamp,
): Promise<{ fingerprint: string; assetId?: number }> {
  const fingerprint = await fingerprintOf(file.path, file.size);
  const candidates = assets.withFingerprint(fingerprint);
  const [first] = candidates;
  if (!first || first.fingerprint === fingerprint) return { fingerprint, assetId: first?.id };
  const moved =
    candidates.length === 1 &&
    assets
      .filesOf(first.id)
      .some((was) => isSameStamp(was, file) && basename(was.path) === basename(file.path) && isGone(was));
  if (moved) return { fingerprint, assetId: first.id };
  const detailed = fingerprint + (await detailOf(file, first.media));
  return { fingerprint, assetId: candidates.find((candidate) => candidate.fingerprint === detailed)?.id };
}

/** The file's asset, which is made if its content is new. */
export async function identify(library: Library, file: FileStamp, signal: AbortSignal): Promise<number> {
  if (file.size === 0) throw new RushesError('unreadable-media', 'It is empty.');
  const { fingerprint, assetId } = await recognise(library, file);
  if (assetId) return assetId;
  const media = await probe(file.path, signal);
  return library.assets.create(fingerprint + (await detailOf(file, media)), media, file.size);
}

/** A file on a drive that is away may well be there still, as the other half of a backup. */
const hasMoved = (was: FileStamp) => isGone(was) && !isDriveAway(was.path);

/** Notes that the asset is at `file`, and forgets and returns those of its other places that it `hasLeft`. */
export function link(library: Library, assetId: number, file: FoundFile, hasLeft = hasMoved): FileStamp[] {
  return library.atomically(() => {
    library.assets.recordFile({ ...file, assetId, failure: null });
    const left = library.assets.filesOf(assetId).filter((was) => was.path !== file.path && hasLeft(was));
    for (const was of left) library.assets.forgetFile(was.path);
    return left;
  });
}

/** Forgets each missing source whose footage has all been found elsewhere. `left` are the places that footage left. */
export function forgetEmptiedSources({ assets }: Library, left: FileStamp[]): void {
  if (left.length === 0) return;
  const sourceOf = rootFinder(assets.sources().filter((source) => !existsSync(source)));
  const files = Map.groupBy(assets.files(), ({ path }) => sourceOf(path));
  for (const source of new Set(left.map(({ path }) => sourceOf(path)))) {
    if (!source || files.get(source)?.some(({ assetId }) => assetId)) continue;
    assets.removeSource(source);
    for (const { path } of files.get(source) ?? []) assets.forgetFile(path);
  }
}
