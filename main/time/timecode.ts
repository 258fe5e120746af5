import { twoDigits } from './clock.ts';
import { frameAt } from './frames.ts';
import { DEFAULT_RATE, isNtsc, nominalRate } from './rates.ts';
import { type Rational, ratio, rescale } from './rational.ts';

/** A way of labelling frames. */
export interface Counting {
  rate: Rational;
  dropFrame: boolean;
}

/** The label of a file's first frame. */
export interface StartTimecode extends Counting {
  /** Frames since midnight. */
  frames: number;
  /** A broadcast WAV starts on a sample, which may lie within a frame. */
  samples?: { count: number; perSecond: number };
  /** Set if only Sony's metadata track holds it, which Final Cut does not read. */
  sonyOnly?: true;
}

/** As much of a file's description as its timecode depends on. */
export interface TimedMedia {
  video?: { rate: Rational };
  timecode?: StartTimecode;
}

export const canDropFrames = (rate: Rational): boolean => isNtsc(rate) && nominalRate(rate) % 30 === 0;

/** The labels that drop-frame counting skips at the start of nine minutes in ten. */
const skippedLabels = ({ rate, dropFrame }: Counting) => (dropFrame ? nominalRate(rate) / 15 : 0);

/** Frames from midnight to a label. */
function framesTo(minutes: number, seconds: number, frames: number, counting: Counting): number {
  const skipped = skippedLabels(counting) * (minutes - Math.floor(minutes / 10));
  return (minutes * 60 + seconds) * nominalRate(counting.rate) + frames - skipped;
}

export const framesInHours = (hours: number, counting: Counting): number =>
  framesTo(hours * 60, 0, 0, counting);

/** 01:00:00:00, or 01:00:00;00 in drop-frame. It wraps at midnight, in both directions. */
export function formatTimecode(frames: number, counting: Counting): string {
  const perSecond = nominalRate(counting.rate);
  const skipped = skippedLabels(counting);
  const day = framesInHours(24, counting);
  const sinceMidnight = ((frames % day) + day) % day;

  const perTenMinutes = framesTo(10, 0, 0, counting);
  const shortMinutes =
    9 * Math.floor(sinceMidnight / perTenMinutes) +
    Math.floor(Math.max(0, (sinceMidnight % perTenMinutes) - skipped) / (perSecond * 60 - skipped));
  const label = sinceMidnight + skipped * shortMinutes;

  const seconds = Math.floor(label / perSecond);
  const clock = `${twoDigits(Math.floor(seconds / 3600))}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return `${clock}${counting.dropFrame ? ';' : ':'}${twoDigits(label % perSecond)}`;
}

/** Frames since midnight, or nothing if `text` is no timecode at this rate. A skipped label means the next one. */
export function parseTimecode(text: string, counting: Counting): number | undefined {
  const fields = /^(\d\d?)[:;.]([0-5]\d)[:;.]([0-5]\d)[:;.](\d{2,3})$/.exec(text.trim());
  if (!fields) return undefined;
  const [minutes, seconds, frames] = [+fields[1]! * 60 + +fields[2]!, +fields[3]!, +fields[4]!];
  if (frames >= nominalRate(counting.rate)) return undefined;
  const firstLabel = seconds === 0 && minutes % 10 !== 0 ? skippedLabels(counting) : 0;
  return framesTo(minutes, seconds, Math.max(frames, firstLabel), counting);
}

/** The same start counted at `rate`, as when a track that counts 30 labels 59.94 video. Zero if there is none. */
export function startAtRate(timecode: StartTimecode | undefined, rate: Rational): StartTimecode {
  if (!timecode) return { frames: 0, rate, dropFrame: false };
  const { samples } = timecode;
  // A phone that shoots at 30 may label its frames in drop-frame all the same.
  const dropFrame = timecode.dropFrame && nominalRate(rate) % 30 === 0;
  if (samples) {
    return {
      ...timecode,
      rate,
      dropFrame,
      frames: rescale(samples.count, ratio(samples.perSecond), rate, 'down'),
    };
  }
  // It is the label that an editor matches, so that is what stays the same.
  const label = formatTimecode(timecode.frames, timecode);
  const [hours, minutes, seconds, frames] = label.split(/[:;]/).map(Number) as [
    number,
    number,
    number,
    number,
  ];
  const scaled = Math.floor((frames * nominalRate(rate)) / nominalRate(timecode.rate));
  return {
    ...timecode,
    rate,
    dropFrame,
    frames: framesTo(hours * 60 + minutes, seconds, scaled, { rate, dropFrame }),
  };
}

/** The rate in which a file's frames are counted. Sound alone has that of its timecode. */
export const rateOf = (media: TimedMedia): Rational =>
  media.video?.rate ?? media.timecode?.rate ?? DEFAULT_RATE;

/** What an editor shows for the frame that is on screen `seconds` into a file. */
export function sourceTimecode(media: TimedMedia, seconds: number): string {
  const start = startAtRate(media.timecode, rateOf(media));
  return formatTimecode(start.frames + frameAt(seconds, start.rate), start);
}
