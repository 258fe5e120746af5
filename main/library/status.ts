import { existsSync } from 'node:fs';
import { STAGE_NAMES, type StageName } from '../base/evidence.ts';
import { driveOf, rootFinder } from '../base/paths.ts';
import type { Library } from './library.ts';
import type { Notice } from './notices.ts';

export interface SourceStatus {
  path: string;
  drive?: string;
  online: boolean;
  files: number;
  seconds: number;
}

export interface ChannelStatus {
  channel: StageName;
  /** Seconds of footage. What has failed, or waits for a missing folder, counts in neither. */
  done: number;
  total: number;
  secondsLeft?: number;
  /** Which models the channel has had to do without, and why. */
  lacking?: string;
}

export interface Problem extends Notice {
  /** The one channel that failed, if the file itself could be read. */
  channel?: StageName;
}

export interface LibraryStatus {
  /** Changes when the results of a search could. */
  revision: string;
  paused: boolean;
  gentle: boolean;
  assets: number;
  seconds: number;
  sources: SourceStatus[];
  channels: ChannelStatus[];
  problems: Problem[];
}

/** The analyses that are not finished. One is waiting unless it has failed or its source is missing. */
function backlogOf(overview: Library['overview'], sources: string[]) {
  const unfinished = overview.unfinished();
  // A command that only searches has no other need of the listings.
  if (unfinished.length === 0) return [];
  const [sourceOf, online] = [rootFinder(sources), new Set(sources.filter((path) => existsSync(path)))];
  const listings = overview.listings();
  return unfinished.flatMap(({ assetId, channel, reached, failure }) => {
    const listing = listings.get(assetId);
    if (!listing) return [];
    const present = listing.paths.find((path) => online.has(sourceOf(path)!));
    const path = present ?? listing.paths.at(-1)!;
    return {
      channel,
      reached,
      failure,
      path,
      seconds: listing.media.duration,
      isWaiting: !!present && !failure,
    };
  });
}

export const isProblem = ({ kind }: Notice): boolean => kind !== 'folded' && kind !== 'removed';

/** Whether the library has nothing in it, and which channels have work waiting. It takes no sums of all the footage. */
export function gapsIn({ assets, finder, overview }: Library): { isEmpty: boolean; unfinished: StageName[] } {
  const sources = assets.sources();
  const waiting = new Set(
    backlogOf(overview, sources).flatMap(({ channel, reached, seconds, isWaiting }) =>
      isWaiting && reached < seconds ? channel : [],
    ),
  );
  return {
    isEmpty: sources.length === 0 && finder.listed().size === 0,
    unfinished: STAGE_NAMES.filter((channel) => waiting.has(channel)),
  };
}

/** Asks the disk only about the sources themselves, so that it can be called every second. */
export function statusOf(library: Library): LibraryStatus {
  const sources = new Map<string, SourceStatus>(
    library.assets
      .sources()
      .map((path) => [path, { path, drive: driveOf(path), online: existsSync(path), files: 0, seconds: 0 }]),
  );
  const sourceOf = rootFinder(sources.keys());
  const listings = library.overview.listings();
  let seconds = 0;
  for (const { paths, media } of listings.values()) {
    seconds += media.duration;
    for (const path of paths) {
      const source = sources.get(sourceOf(path)!);
      if (!source) continue;
      source.files++;
      source.seconds += media.duration;
    }
  }

  const problems: Problem[] = library.notices.all().filter(isProblem);
  const channels = new Map<StageName, ChannelStatus>(
    library.overview
      .finished()
      .map(({ channel, seconds: done }) => [channel, { channel, done, total: done }]),
  );
  for (const work of backlogOf(library.overview, [...sources.keys()])) {
    const { channel, path, failure } = work;
    if (failure) problems.push({ path, kind: 'failed', reason: failure, channel });
    if (!work.isWaiting) continue;
    channels.get(channel)!.done += work.reached;
    channels.get(channel)!.total += work.seconds;
  }
  for (const { channel, pace, lacking } of library.queue.stages()) {
    const status = channels.get(channel)!;
    if (lacking) status.lacking = lacking;
    if (pace && status.total > status.done) status.secondsLeft = (status.total - status.done) / pace;
  }

  const { paused, gentle } = library.queue.state();
  return {
    revision: library.revision(),
    paused,
    gentle,
    assets: listings.size,
    seconds,
    sources: [...sources.values()],
    channels: [...channels.values()],
    problems,
  };
}
