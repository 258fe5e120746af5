import type { Footage } from '../base/media-info.ts';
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

/** Frames are stored out of order, so the last ones of a range may come after later ones. */
const REORDER_SECONDS = 0.5;

/** The picture's packets from the keyframe before `range` to just past it, in the order shown. Nothing is decoded. */
export async function listPackets(footage: Footage, range: Range, signal?: AbortSignal): Promise<Packet[]> {
  const { origin, video } = footage.media;
  const interval = `${seekTarget(footage, range.start)?.toFixed(6) ?? ''}%${(origin + range.end + REORDER_SECONDS).toFixed(6)}`;
  const listing = await runTool(
    'ffprobe',
    [
      '-select_streams',
      video!.index,
      '-read_intervals',
      interval,
      '-show_entries',
      'packet=pts_time,dts_time,size,flags',
      '-of',
      'csv=p=0',
      ...inputOf(footage.path),
    ],
    { signal },
  );
  return listing
    .toString()
    .split('\n')
    .map((line) => {
      const [shown, decoded, bytes, flags = ''] = line.split(',');
      // AVI and some program streams give only the time of decoding.
      return {
        time: parseFloat(shown === 'N/A' ? decoded! : shown!) - origin,
        bytes: Number(bytes),
        key: flags.startsWith('K'),
      };
    })
    .filter((packet) => Number.isFinite(packet.time))
    .sort((a, b) => a.time - b.time);
}
