import type { Footage } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import { shownAtOf } from './decode.ts';
import { listPackets } from './packets.ts';
import { runTool } from './run.ts';
import { inputFrom, seekTarget } from './seek.ts';

export const SMALL_WIDTH = 32;
export const SMALL_HEIGHT = 18;
const FRAME_BYTES = SMALL_WIDTH * SMALL_HEIGHT * 3;

export interface SmallFrame {
  /** When it is shown, on Rushes' clock. */
  time: number;
  /** RGB bytes, as stored: not turned, and squeezed to one shape. */
  pixels: Uint8Array;
}

/** A frame before the window is kept only this often. One may still be on screen when the window opens. */
const LEAD_IN_STEP_SECONDS = 0.2;
/** A keyframe is stored this much ahead of the time when it is shown, at most. */
const KEYFRAME_LEAD_SECONDS = 0.5;

/** A stream with no index is opened long before a time, to be safe. Finding the keyframe costs less than decoding all that. */
async function inputNear(footage: Footage, start: number, signal: AbortSignal): Promise<(string | number)[]> {
  const isBlind = seekTarget(footage, start) !== seekTarget(footage, start, 0);
  const packets = isBlind ? await listPackets(footage, { start, end: start }, signal) : [];
  const keyframe = packets.findLast(({ key, time }) => key && time <= start);
  return keyframe ? inputFrom(footage, keyframe.time, KEYFRAME_LEAD_SECONDS) : inputFrom(footage, start);
}

/** Every frame of a short window, after a few from before it, so small that grain averages away. */
export async function readSmallFrames(
  footage: Footage,
  window: Range,
  signal: AbortSignal,
): Promise<SmallFrame[]> {
  const { origin, video } = footage.media;
  const filters = [
    'settb=AVTB',
    `trim=end=${(origin + window.end).toFixed(6)}`,
    `select='gte(t,${(origin + window.start).toFixed(6)})+not(lt(t-prev_selected_t,${LEAD_IN_STEP_SECONDS}))'`,
    `scale=${SMALL_WIDTH}:${SMALL_HEIGHT}:flags=area`,
    'format=rgb24',
    'showinfo=checksum=0',
    'setpts=N/TB',
  ];
  const times: number[] = [];
  const pixels = await runTool(
    'ffmpeg',
    [
      '-noautorotate',
      ...(await inputNear(footage, window.start, signal)),
      '-filter_complex',
      `[0:${video!.index}]${filters.join()}`,
      '-r',
      1,
      '-f',
      'rawvideo',
      'pipe:1',
    ],
    {
      signal,
      onLog(line) {
        const time = shownAtOf(line, origin);
        if (time !== undefined) times.push(time);
      },
    },
  );
  return times
    .slice(0, pixels.length / FRAME_BYTES)
    .map((time, n) => ({ time, pixels: pixels.subarray(n * FRAME_BYTES, (n + 1) * FRAME_BYTES) }));
}
