import type { VideoStream } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import type { Packet } from './packets.ts';

/** The cheapest way to get about one frame a second out of a stretch of video. */
export interface FramePlan {
  /**
   * - `chosen-packets`: keyframes are frequent, so only the wanted ones reach the decoder.
   * - `keyframes`: there is about one a second.
   * - `reference-frames`: keyframes are far apart; frames that no other depends on are skipped.
   * - `all-frames`: frames come irregularly, as in a screen recording, so any of them may matter.
   */
  decode: 'chosen-packets' | 'keyframes' | 'reference-frames' | 'all-frames';
  /** The first decoded frame at or after each of these times is taken. */
  times: number[];
}

/** Keyframes alone will do if none is further than this from the next. */
const WIDEST_KEYFRAME_GAP = 1.3;
/** A frame that stays on screen this long must be seen. */
const HELD_SECONDS = 0.7;
/** Times are printed to the microsecond, and frames are milliseconds apart. */
export const TIME_SLACK = 0.0005;

/** AVCHD stores a frame as two packets, and only the first is marked as a key. Skipping the second loses the frame. */
export const mayBeCodedAsFields = (video: VideoStream): boolean =>
  video.codec === 'h264' && video.fieldOrder !== undefined;

const wholeSeconds = ({ start, end }: Range) =>
  Array.from({ length: Math.ceil(end - start) }, (_, n) => start + n);

/** For codecs in which every frame stands alone, so that there is no need to list the packets. */
export const planIntraFrames = (range: Range): FramePlan => ({
  decode: 'chosen-packets',
  times: wholeSeconds(range),
});

/** From each chosen keyframe, the one that is nearest to a second later. */
function thinOut(keyframes: number[], end: number): number[] {
  const chosen = keyframes.slice(0, 1);
  for (const [n, time] of keyframes.entries()) {
    const due = chosen.at(-1)! + 1;
    const lateness = (keyframes[n + 1] ?? end) - due;
    if (time > chosen.at(-1)! && (due - time <= lateness || lateness > WIDEST_KEYFRAME_GAP - 1))
      chosen.push(time);
  }
  return chosen;
}

export function planFrames(packets: Packet[], range: Range): FramePlan {
  const within = packets.filter(
    ({ time }) => time >= range.start - TIME_SLACK && time < range.end - TIME_SLACK,
  );
  const keyframes = within.filter(({ key }) => key).map(({ time }) => time);
  const posts = [range.start, ...keyframes, range.end];
  if (
    keyframes.length > 0 &&
    posts.every((post, n) => n === 0 || post - posts[n - 1]! <= WIDEST_KEYFRAME_GAP)
  ) {
    const times = thinOut(keyframes, range.end);
    return { decode: keyframes.length > 1.5 * times.length ? 'chosen-packets' : 'keyframes', times };
  }
  const held = within.filter(({ time }, n) => (within[n + 1]?.time ?? range.end) - time > HELD_SECONDS);
  return {
    decode: held.length > 0 ? 'all-frames' : 'reference-frames',
    times: [...wholeSeconds(range), ...held.map(({ time }) => time)].sort((a, b) => a - b),
  };
}

/** An ffmpeg expression that is true of the first frame at or after each of `times`. `clock` is the frame's time. */
export function pickExpression(times: number[], clock: string): string {
  const posts = [...times.map((time) => (time - TIME_SLACK).toFixed(4)), '1e9'];
  // A search tree for the next post, since ffmpeg limits how deep an expression may be.
  const nextPost = (low: number, high: number): string => {
    const middle = Math.floor((low + high) / 2);
    return low === high
      ? posts[low]!
      : `if(lt(ld(1),${posts[middle]}),${nextPost(low, middle)},${nextPost(middle + 1, high)})`;
  };
  // Variable 0 starts at zero, so it holds how far the next post is past the first.
  return `if(gte(st(1,${clock}),${posts[0]}+ld(0)),1+0*st(0,${nextPost(0, posts.length - 1)}-(${posts[0]})))`;
}
