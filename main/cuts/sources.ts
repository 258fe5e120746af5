import { type Stats, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pMap from 'p-map';
import { attempt, RushesError, toFailure } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { MediaInfo } from '../base/media-info.ts';
import { isPlaceholder } from '../base/paths.ts';
import { isSameStamp, recognise } from '../indexing/identify.ts';
import type { Library } from '../library/library.ts';
import { probe } from '../media/probe.ts';
import type { Clip, Source } from './cut.ts';
import type { GivenClip } from './schemas.ts';

/** By path, size and date: an export follows its preview, and need not read each file twice. */
const probed = new Map<string, MediaInfo>();

async function mediaAt(path: string, stats: Stats, job: Job): Promise<MediaInfo> {
  const key = JSON.stringify([path, stats.size, stats.mtimeMs]);
  if (!probed.has(key)) probed.set(key, await probe(path, job.signal));
  return probed.get(key)!;
}

/** A drive that is unplugged or a share that is down fails in many ways, which all mean offline. */
export function statsIfOnline(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

async function holds(library: Library, path: string, stats: Stats, assetId: number): Promise<boolean> {
  const now = { path, size: stats.size, modified: stats.mtimeMs };
  const known = library.assets.file(path);
  if (isSameStamp(known, now)) return known!.assetId === assetId;
  const found = await attempt(() => recognise(library, now));
  return found.ok && found.value.assetId === assetId;
}

/** An editor that writes its own metadata into a file leaves these as they were. Another take does not. */
const timingOf = ({ duration, video, audio, timecode, shoot }: MediaInfo) =>
  JSON.stringify([
    duration.toFixed(3),
    video?.rate,
    video?.width,
    audio.length,
    timecode?.frames,
    shoot?.date,
  ]);

async function sourceOfAsset(library: Library, assetId: number, job: Job): Promise<Source> {
  const { media, paths } = library.cutLists.source(assetId);
  const present = paths.flatMap((path) => {
    const stats = statsIfOnline(path);
    return stats && !isPlaceholder(stats) ? [{ path, stats }] : [];
  });
  for (const { path, stats } of present) {
    if (await holds(library, path, stats, assetId)) return { assetId, media, path, state: 'online' };
  }
  if (!present[0]) return { assetId, media, path: paths[0]!, state: 'offline' };
  const { path, stats } = present[0];
  const now = await attempt(() => mediaAt(path, stats, job));
  return {
    assetId,
    media,
    path,
    state: now.ok && timingOf(now.value) === timingOf(media) ? 'changed' : 'replaced',
  };
}

/** Any file that can be read, and one that cannot if the library remembers it. */
export async function sourceOfFile(library: Library, path: string, job: Job): Promise<Source> {
  const asset = library.assets.atPath(path);
  const stats = statsIfOnline(path);
  if (!stats) {
    if (asset) return sourceOfAsset(library, asset.id, job);
    throw new RushesError('not-found', `${path} does not exist, and the library has no record of it.`);
  }
  if (asset && (await holds(library, path, stats, asset.id))) {
    return { assetId: asset.id, media: asset.media, path, state: 'online' };
  }
  if (!stats.isFile()) throw new RushesError('invalid-input', `${path} is not a file.`);
  try {
    return { media: await mediaAt(path, stats, job), path, state: 'online' };
  } catch (error) {
    const { code, message } = toFailure(error);
    throw new RushesError(code, `Cannot read ${path}: ${message}`);
  }
}

/** Looks up each clip's footage, once for each file. */
export async function findSources(library: Library, clips: GivenClip[], job: Job): Promise<Clip[]> {
  const keys = clips.map((clip) => clip.assetId ?? resolve(clip.file!));
  const find = (key: number | string) =>
    typeof key === 'number' ? sourceOfAsset(library, key, job) : sourceOfFile(library, key, job);
  const sources = new Map(
    await pMap(new Set(keys), async (key) => [key, await find(key)] as const, {
      concurrency: availableParallelism(),
      signal: job.signal,
    }),
  );
  return clips.map(({ start, end, note }, index) => ({
    source: sources.get(keys[index]!)!,
    start,
    end,
    note,
  }));
}
