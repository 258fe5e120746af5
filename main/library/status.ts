import { existsSync } from 'node:fs';
import { type StageName, STAGE_NAMES } from '../base/evidence.ts';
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

export const isProblem = ({ kind }: Notice): boolean => kind !== 'folded' && kind !== 'removed';

/** Asks the disk only about the sources themselves, so that it can be called every second. */
export function statusOf(library: Library): LibraryStatus {
  const sources = new Map<string, SourceStatus>(
    library.assets
      .sources()
      .map((path) => [path, { path, drive: driveOf(path), online: existsSync(path), files: 0, seconds: 0 }]),
  );
  const sourceOf = rootFinder(sources.keys());
  const assets = new Map<number, { path: string; seconds: number; online: boolean }>();
  for (const [id, path, seconds] of library.overview.places()) {
    const source = sources.get(sourceOf(path)!);
    if (source) Object.assign(source, { files: source.files + 1, seconds: source.seconds + seconds });
    if (!assets.get(id)?.online) assets.set(id, { path, seconds, online: source?.online ?? false });
  }

  const problems: Problem[] = library.notices.all().filter(isProblem);
  const channels = new Map<StageName, ChannelStatus>(
    STAGE_NAMES.map((channel) => [channel, { channel, done: 0, total: 0 }]),
  );
  for (const { channel, seconds } of library.overview.finished())
    Object.assign(channels.get(channel)!, { done: seconds, total: seconds });
  for (const { assetId, channel, reached, failure } of library.overview.unfinished()) {
    const asset = assets.get(assetId);
    if (asset && failure) problems.push({ path: asset.path, kind: 'failed', reason: failure, channel });
    if (!asset?.online || failure) continue;
    channels.get(channel)!.done += reached;
    channels.get(channel)!.total += asset.seconds;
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
    assets: assets.size,
    seconds: assets.values().reduce((sum, asset) => sum + asset.seconds, 0),
    sources: [...sources.values()],
    channels: [...channels.values()],
    problems,
  };
}
