import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import pMap from 'p-map';
import { RushesError, toFailure } from '../base/errors.ts';
import type { Job } from '../base/job.ts';
import type { Library } from '../library/library.ts';
import { probe } from '../media/probe.ts';
import type { Clip, Source } from './cut.ts';
import type { GivenClip } from './schemas.ts';

async function sourceOfAsset(library: Library, assetId: number): Promise<Source> {
  const { media, paths, lastPath } = library.cutLists.source(assetId);
  const known = paths.length > 0 ? paths : [lastPath!];
  const path = known.find((candidate) => existsSync(candidate));
  return { assetId, media, path: path ?? known[0]!, state: path ? 'online' : 'offline' };
}

/** A file that is there is read afresh. One that is not may still be known to the library. */
async function sourceOfFile(library: Library, path: string, job: Job): Promise<Source> {
  const asset = library.assets.atPath(path);
  if (!existsSync(path)) {
    if (asset) return sourceOfAsset(library, asset.id);
    throw new RushesError('not-found', `${path} does not exist, and the library has no record of it.`);
  }
  try {
    return { assetId: asset?.id, media: await probe(path, job.signal), path, state: 'online' };
  } catch (error) {
    const { code, message } = toFailure(error);
    throw new RushesError(code, `Cannot read ${path}: ${message}`);
  }
}

/** Looks up each clip's footage, once for each file. */
export async function findSources(library: Library, clips: GivenClip[], job: Job): Promise<Clip[]> {
  const keys = clips.map((clip) => clip.assetId ?? resolve(clip.file!));
  const found = await pMap(
    new Set(keys),
    async (key) =>
      [
        key,
        await (typeof key === 'number' ? sourceOfAsset(library, key) : sourceOfFile(library, key, job)),
      ] as const,
    { concurrency: availableParallelism(), signal: job.signal },
  );
  const sources = new Map(found);
  return clips.map(({ start, end, note }, index) => ({
    source: sources.get(keys[index]!)!,
    start,
    end,
    note,
  }));
}
