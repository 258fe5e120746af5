import { displaySize } from '../base/media-info.ts';
import { lengthOf } from '../time/ranges.ts';
import { DEFAULT_RATE, SEQUENCE_RATES } from '../time/rates.ts';
import { type Rational, ratio, toNumber } from '../time/rational.ts';
import { canDropFrames, type Counting } from '../time/timecode.ts';
import type { Clip, Cut } from './cut.ts';

export interface Sequence extends Counting {
  width: number;
  height: number;
}

const DEFAULT_SIZE = { width: 1920, height: 1080 };

const divides = (small: Rational, large: Rational) => (large.num * small.den) % (large.den * small.num) === 0;

/** The rate itself if a sequence can have it, else one that it fits evenly: 30 for 15, and 60 for 120. */
const sequenceRateFor = (rate: Rational): Rational =>
  SEQUENCE_RATES.find((each) => divides(rate, each)) ??
  SEQUENCE_RATES.findLast((each) => divides(each, rate)) ??
  ratio(toNumber(rate) > 30 ? 60 : 30);

/** The fastest of the footage, since only then can the sequence cut on every frame of every file. */
function followRate(clips: Clip[]): Rational {
  const media = [...new Set(clips.map((clip) => clip.source.media))];
  const rates = media.flatMap(({ video }) => (video && !video.still ? [sequenceRateFor(video.rate)] : []));
  const fastest = rates.sort((a, b) => toNumber(b) - toNumber(a))[0];
  const ofSound = media.find((each) => each.timecode)?.timecode?.rate;
  return fastest ?? (ofSound ? sequenceRateFor(ofSound) : DEFAULT_RATE);
}

/** The size that is on screen the longest. A photo's size is no size for a sequence. */
function followSize(clips: Clip[]): { width: number; height: number } {
  const shown = new Map<string, { size: typeof DEFAULT_SIZE; seconds: number }>();
  let longest = { size: DEFAULT_SIZE, seconds: 0 };
  for (const clip of clips) {
    const { video } = clip.source.media;
    if (!video || video.still) continue;
    const size = displaySize(video);
    const key = `${size.width}x${size.height}`;
    const entry = { size, seconds: (shown.get(key)?.seconds ?? 0) + lengthOf(clip) };
    shown.set(key, entry);
    if (entry.seconds > longest.seconds) longest = entry;
  }
  return longest.size;
}

export function sequenceOf({ clips, settings }: Pick<Cut, 'clips' | 'settings'>): Sequence {
  const rate = settings.rate ?? followRate(clips);
  const { width, height } = settings.size ?? followSize(clips);
  return {
    rate,
    dropFrame: canDropFrames(rate) && clips.some((clip) => clip.source.media.timecode?.dropFrame),
    // Codecs and editors want even sizes.
    width: width + (width % 2),
    height: height + (height % 2),
  };
}
