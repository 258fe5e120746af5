import type { MediaInfo } from '../base/media-info.ts';
import { sum } from '../base/numbers.ts';
import { frameAt, type FrameRange, framesOf, secondsAt } from '../time/frames.ts';
import { lengthOf } from '../time/ranges.ts';
import { type Rational, rescale } from '../time/rational.ts';
import {
  canDropFrames,
  formatTimecode,
  framesInHours,
  parseTimecode,
  startAtRate,
  type StartTimecode,
} from '../time/timecode.ts';
import { type Clip, type Cut, fileNameOf, refuseIfOutside, type Source } from './cut.ts';
import { type Sequence, sequenceOf } from './sequence.ts';
import { EDITOR_FACTS, type ExportOptions } from './targets.ts';

/** A source, counted in frames. Sound and stills have none of their own, and take the sequence's. */
export interface Reel extends Source {
  /** From 1, in the order of first use. */
  number: number;
  name: string;
  rate: Rational;
  frameCount: number;
  /** At `rate`. */
  start: StartTimecode;
}

/** A clip in its place. `in` and `out` count the reel's frames, `position` and `length` the sequence's. */
export interface Edit extends FrameRange {
  /** From 1, in the cut list. */
  number: number;
  reel: Reel;
  note: string;
  position: number;
  length: number;
  /** Whether the sequence shows the very frames at `in` and before `out` as this edit's first and last. */
  exact: boolean;
}

export interface Timeline {
  name: string;
  sequence: Sequence;
  /** The sequence's own start timecode, in frames. Positions count from it. */
  start: number;
  length: number;
  reels: Reel[];
  edits: Edit[];
}

/**
 * On whose frames a format can put a clip's in point. `within-source` also keeps a clip's end inside
 * its file, since Final Cut rejects a clip that runs past it by however little.
 */
export type Grid = 'source' | 'within-source' | 'sequence';

/** A still lasts as long as it is wanted. Editors give it twelve hours. */
const STILL_HOURS = 12;
const SOUND_OVERHANG_SECONDS = 0.5;

function timecodeFor({ media: { timecode } }: Source, { editor, sourceTimecode }: ExportOptions) {
  if (!timecode || sourceTimecode === 'zero' || (timecode.sonyOnly && editor === 'finalcut'))
    return undefined;
  if (sourceTimecode !== 'drop-frame' || !canDropFrames(timecode.rate)) return timecode;
  const dropping = { ...timecode, dropFrame: true };
  return { ...dropping, frames: parseTimecode(formatTimecode(timecode.frames, timecode), dropping)! };
}

function frameCountOf({ video, duration }: MediaInfo, rate: Rational): number {
  if (video?.still) return framesInHours(STILL_HOURS, { rate, dropFrame: false });
  const pictureEnds = video?.duration ?? duration;
  // A container rounds the picture's length a little, either way. Sound that runs on a moment adds no frame.
  const seconds =
    video && duration - pictureEnds < SOUND_OVERHANG_SECONDS ? pictureEnds + secondsAt(0.25, rate) : duration;
  return Math.max(1, frameAt(seconds, rate));
}

function toReel(source: Source, number: number, sequence: Sequence, options: ExportOptions): Reel {
  const { video } = source.media;
  const rate = video && !video.still ? video.rate : sequence.rate;
  const frameCount = frameCountOf(source.media, rate);
  const start = startAtRate(timecodeFor(source, options), rate);
  return { ...source, number, name: fileNameOf(source.path), rate, frameCount, start };
}

/** The clip's frames with their handles, as far as the file reaches. */
function framesToCut(clip: Clip, number: number, reel: Reel, handles: number): FrameRange {
  if (reel.media.video?.still) {
    return framesOf({ start: 0, end: Math.min(lengthOf(clip), STILL_HOURS * 3600) }, reel.rate);
  }
  refuseIfOutside(reel, clip.start, number);
  const frames = framesOf(clip, reel.rate);
  const extra = handles > 0 ? framesOf({ start: 0, end: handles }, reel.rate).out : 0;
  return {
    in: Math.max(0, Math.min(frames.in, reel.frameCount - 1) - extra),
    out: Math.min(frames.out + extra, reel.frameCount),
  };
}

/** The sequence frames, counted from the file's start, during which `frames` begin to show. */
export function onSequenceGrid(frames: FrameRange, reel: Reel, rate: Rational): FrameRange {
  const up = (frame: number) => rescale(frame, reel.rate, rate, 'up');
  const first = Math.min(up(frames.in), up(reel.frameCount) - 1);
  return { in: first, out: Math.max(first + 1, up(frames.out)) };
}

/** How long `frames` last in a sequence at `rate`. An editor shows, at each of its frames, the source frame then current. */
function fit(frames: FrameRange, reel: Reel, rate: Rational, grid: Grid): Pick<Edit, 'length' | 'exact'> {
  const shownAt = (frame: number) => rescale(frame, rate, reel.rate, 'down');
  if (grid === 'sequence') {
    const moved = onSequenceGrid(frames, reel, rate);
    const exact = shownAt(moved.in) === frames.in && shownAt(moved.out - 1) === frames.out - 1;
    return { length: moved.out - moved.in, exact };
  }
  const count = frames.out - frames.in;
  const room = grid === 'source' ? Infinity : rescale(reel.frameCount - frames.in, reel.rate, rate, 'down');
  const length = Math.max(1, Math.min(rescale(count, reel.rate, rate, 'up'), room));
  return { length, exact: shownAt(length - 1) === count - 1 };
}

/** Puts edits end to end in `sequence`. */
export function assemble(
  name: string,
  sequence: Sequence,
  clips: Omit<Edit, 'position' | 'length' | 'exact'>[],
  { grid, startHour }: { grid: Grid; startHour: number },
): Timeline {
  let length = 0;
  const edits = clips.map((clip) => {
    const edit = { ...clip, position: length, ...fit(clip, clip.reel, sequence.rate, grid) };
    length += edit.length;
    return edit;
  });
  const reels = [...new Set(edits.map((edit) => edit.reel))];
  return { name, sequence, start: framesInHours(startHour, sequence), length, reels, edits };
}

/** Turns a cut's seconds into frames. Every format writes these numbers, and does no rounding of its own. */
export function layOut(cut: Cut, options: ExportOptions, grid: Grid): Timeline {
  const sequence = sequenceOf(cut);
  const reels = new Map<Source, Reel>();
  const clips = cut.clips.map((clip, index) => {
    const reel = reels.get(clip.source) ?? toReel(clip.source, reels.size + 1, sequence, options);
    reels.set(clip.source, reel);
    const number = index + 1;
    return { number, reel, note: clip.note, ...framesToCut(clip, number, reel, cut.settings.handles ?? 0) };
  });
  return assemble(cut.name, sequence, clips, { grid, startHour: EDITOR_FACTS[options.editor].startHour });
}

/** The source timecode of one of a reel's frames. */
export const labelOf = (reel: Reel, frame: number): string =>
  formatTimecode(reel.start.frames + frame, reel.start);

/** The sequence's timecode at a position. */
export const recordLabelOf = ({ start, sequence }: Timeline, position: number): string =>
  formatTimecode(start + position, sequence);

export const channelCountOf = (reel: Reel): number => sum(reel.media.audio.map(({ channels }) => channels));
