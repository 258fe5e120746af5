import { displaySize, type Footage, type VideoStream } from '../base/media-info.ts';
import { rateOf } from '../time/timecode.ts';
import type { Size } from './picture-filters.ts';
import { inputFrom } from './seek.ts';

/** A seek may land on a keyframe that is decoded before the wanted frame but shown after it. */
const RUN_IN_SECONDS = 0.3;

/** In even pixels, as codecs want. */
export function scaledBy({ width, height }: Size, factor: number): Size {
  const even = (length: number) => Math.max(2, 2 * Math.round((length * factor) / 2));
  return { width: even(width), height: even(height) };
}

/** The picture's own shape, no larger than `box` on either side. */
export function fitInto(video: VideoStream, box: number): Size {
  const seen = displaySize(video);
  return scaledBy(seen, Math.min(1, box / Math.max(seen.width, seen.height)));
}

/** Input arguments, and filters that put the picture on the file's grid of frames with `from` at time zero. */
export function pictureFrom(footage: Footage, from: number): { input: (string | number)[]; onGrid: string } {
  const { origin, video } = footage.media;
  const { num, den } = rateOf(footage.media);
  return {
    input: ['-noautorotate', ...inputFrom(footage, from - RUN_IN_SECONDS)],
    onGrid: [
      `[0:${video?.index}]settb=AVTB`,
      `setpts=PTS-(${(origin + from).toFixed(6)})/TB`,
      `fps=${num}/${den}:start_time=0:eof_action=pass`,
    ].join(),
  };
}
