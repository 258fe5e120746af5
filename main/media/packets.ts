import type { Footage, MediaInfo } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import { inputOf, runTool } from './run.ts';
import { seekTarget } from './seek.ts';

/** One compressed frame. */
export interface Packet {
  /** When it is shown, on Rushes' clock. */
  time: number;
  bytes: number;
  key: boolean;
}

interface StoredPacket extends Packet {
  /** Where in the file it starts. */
  position: number;
}

/** Frames are stored out of order, so the last ones of a range may come after later ones. */
export const REORDER_SECONDS = 0.5;

/** Whether a QuickTime header gives every keyframe and the order of the frames. For other codecs it may not. */
export const hasFullIndex = ({ container, video }: MediaInfo): boolean =>
  container.startsWith('mov') && /^(h264|hevc)$/.test(video!.codec);

/** The picture's packets from the keyframe before `range` to just past it, in the order shown. Nothing is decoded. */
export function listPackets(footage: Footage, range: Range, signal?: AbortSignal): Promise<Packet[]> {
  const end = footage.media.origin + range.end + REORDER_SECONDS;
  return packetsIn(
    footage,
    [`${seekTarget(footage, range.start)?.toFixed(6) ?? ''}%${end.toFixed(6)}`],
    signal,
  );
}

/** For each time, the last keyframe up to it and the packet after that. Nothing between them is read. */
export function listPacketsAt(
  footage: Footage,
  times: number[],
  signal: AbortSignal,
): Promise<StoredPacket[]> {
  const intervals = times.map((time) => `${(footage.media.origin + time).toFixed(6)}%+#2`);
  return packetsIn(footage, intervals, signal);
}

async function packetsIn(
  footage: Footage,
  intervals: string[],
  signal?: AbortSignal,
): Promise<StoredPacket[]> {
  const { container, origin, video } = footage.media;
  const listing = await runTool(
    'ffprobe',
    [
      // QuickTime's header says all that is needed. For others, ffprobe first decodes a few frames.
      ...(container.startsWith('mov') ? ['-nofind_stream_info'] : []),
      ...['-select_streams', video!.index, '-read_intervals', intervals.join()],
      ...['-show_entries', 'packet=pts_time,dts_time,size,pos,flags', '-of', 'csv=p=0'],
      ...inputOf(footage.path),
    ],
    { signal },
  );
  return listing
    .toString()
    .split('\n')
    .map((line) => {
      const [shown, decoded, bytes, position, flags = ''] = line.split(',');
      // AVI and some program streams give only the time of decoding.
      return {
        time: parseFloat(shown === 'N/A' ? decoded! : shown!) - origin,
        bytes: Number(bytes),
        position: Number(position),
        key: flags.startsWith('K'),
      };
    })
    .filter((packet) => Number.isFinite(packet.time))
    .sort((a, b) => a.time - b.time);
}
