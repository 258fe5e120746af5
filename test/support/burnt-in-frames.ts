import type { Rational } from '../../main/time/rational.ts';
import { ffmpeg } from './ffmpeg.ts';

// A frame's number is burnt in as 16 bars, lowest bit first, which survive any scaling and encoding.
const BITS = 16;

export interface BurntIn {
  rate: Rational;
  frames: number;
  /** The number on the first frame, so that files can be told apart. */
  firstNumber: number;
  /** More of ffmpeg's output options: a codec, a timecode. */
  options?: (string | number)[];
}

/** Makes footage whose frames show their numbers, and whose sound is a click at each whole second. */
export function burnInFrames(path: string, { rate, frames, firstNumber, options = [] }: BurntIn): void {
  const bars = `geq=lum='16+219*mod(floor((N+${firstNumber})/pow(2,X)),2)':cb=128:cr=128`;
  const seconds = (frames * rate.den) / rate.num;
  ffmpeg(
    ...[
      '-f',
      'lavfi',
      '-i',
      `color=s=${BITS}x2:r=${rate.num}/${rate.den},format=yuv444p,${bars},trim=end_frame=${frames},scale=256:144:flags=neighbor,setsar=1`,
    ],
    ...['-f', 'lavfi', '-i', `aevalsrc='0.8*lt(mod(t,1),0.002)':s=48000:d=${seconds}`],
    ...['-pix_fmt', 'yuv420p', '-g', 24, ...options, path],
  );
}

/** The number on each frame of a file, in order. */
export function readBurntIn(path: string): number[] {
  const pixels = ffmpeg(
    ...['-i', path, '-map', '0:v:0', '-vf', `crop=iw:2,scale=${BITS}:1:flags=area,setpts=N/TB`, '-r', 1],
    ...['-pix_fmt', 'gray', '-f', 'rawvideo', '-'],
  );
  return Array.from({ length: pixels.length / BITS }, (_, frame) =>
    pixels
      .subarray(frame * BITS, (frame + 1) * BITS)
      .reduce((sum, level, bit) => sum + (level > 128 ? 2 ** bit : 0), 0),
  );
}
