import * as fc from 'fast-check';
import type { AudioStream, MediaInfo, VideoStream } from '../../main/base/media-info.ts';
import type { Clip, Cut, Source } from '../../main/cuts/cut.ts';
import { secondsAt } from '../../main/time/frames.ts';
import { ntsc } from '../../main/time/rates.ts';
import { type Rational, ratio } from '../../main/time/rational.ts';
import { canDropFrames, parseTimecode } from '../../main/time/timecode.ts';

export interface SourceSketch {
  rate?: Rational;
  frames?: number;
  /** A semicolon makes it drop-frame. */
  timecode?: string;
  /** The channels of each sound stream. */
  sound?: readonly number[];
  /** Null for sound alone. */
  video?: Partial<VideoStream> | null;
}

/** A described file that need not exist. */
export function sourceAt(path: string, sketch: SourceSketch = {}): Source {
  const { rate = ratio(25), frames = 1500, timecode, sound = [2], video = {} } = sketch;
  const counting = { rate, dropFrame: timecode?.includes(';') ?? false };
  const picture = { index: 0, codec: 'h264', pixelFormat: 'yuv420p', width: 1920, height: 1080 };
  const media: MediaInfo = {
    container: 'mov',
    duration: secondsAt(frames, rate),
    origin: 0,
    video: video
      ? { ...picture, pixelAspect: ratio(1), rotation: 0, rate, still: false, ...video }
      : undefined,
    audio: sound.map((channels, index): AudioStream => ({
      index: index + 1,
      codec: 'aac',
      channels,
      sampleRate: 48_000,
    })),
    timecode: timecode ? { ...counting, frames: parseTimecode(timecode, counting)! } : undefined,
  };
  return { path, media, state: 'online' };
}

export const clipOf = (source: Source, start: number, end: number, note = ''): Clip => ({
  source,
  start,
  end,
  note,
});

export const cutOf = (clips: Clip[], settings: Cut['settings'] = {}): Cut => ({
  name: 'Selects',
  settings,
  clips,
});

const RATES = [ntsc(24), ratio(24), ratio(25), ntsc(30), ratio(30), ratio(50), ntsc(60), ratio(60)];
const FOLDERS = ['/Volumes/Card A', '/media/R&D #2/100%', 'D:\\Shoot 1\\día', '\\\\nas\\share\\B-roll'];
const NAMES = [
  'C0001',
  'Tom & Jerry’s "best"',
  '50% #1 (take+2)',
  'café',
  'cafe\u0301 noir',
  '🎬 東京',
  "it's <new>",
];
const TIMECODES = [undefined, '01:00:00:00', '10:08:59:20', '14:30:10:05', '23:59:50:00'];

const anySource = fc
  .record({
    folder: fc.constantFrom(...FOLDERS),
    name: fc.constantFrom(...NAMES),
    rate: fc.constantFrom(...RATES),
    frames: fc.integer({ min: 100, max: 200_000 }),
    timecode: fc.constantFrom(...TIMECODES),
    dropFrame: fc.boolean(),
    sound: fc.constantFrom([], [1], [2], [2, 2], [1, 1, 1], [6], [2, 1]),
  })
  .map(({ folder, name, timecode, dropFrame, ...sketch }) => ({
    ...sketch,
    stem: `${folder}${folder.startsWith('/') ? '/' : '\\'}${name}`,
    timecode: dropFrame && canDropFrames(sketch.rate) ? timecode?.replace(/:(?=\d+$)/, ';') : timecode,
  }));

/** A cut list, and the frames that each clip was made from. */
export interface KnownCut {
  cut: Cut;
  frames: { first: number; last: number }[];
}

/** Mixed rates, timecodes, sound and awkward names. A clip's times lie anywhere within its first and last frames. */
export const anyCut: fc.Arbitrary<KnownCut> = fc
  .record({
    sources: fc.array(anySource, { minLength: 1, maxLength: 5 }),
    picks: fc.array(
      fc.record({
        source: fc.nat(),
        first: fc.nat(),
        count: fc.integer({ min: 2, max: 900 }),
        within: fc.constantFrom(0, 0.25, 0.5),
        note: fc.constantFrom('', 'dog & "cat" <b>', '2 lines\nhere | there'),
      }),
      { minLength: 1, maxLength: 12 },
    ),
  })
  .map(({ sources, picks }) => {
    const files = sources.map((sketch, index) => ({
      ...sketch,
      source: sourceAt(`${sketch.stem} ${index}.mov`, sketch),
    }));
    const made = picks.map(({ count, within, note, ...pick }) => {
      const { source, rate, frames } = files[pick.source % files.length]!;
      // Short of the file's last frames, where FCPXML may have to end a clip early.
      const first = pick.first % (frames - 10);
      const out = Math.min(first + count, frames - 5);
      const clip = clipOf(source, secondsAt(first + within, rate), secondsAt(out - within, rate), note);
      return { clip, frames: { first, last: out - 1 } };
    });
    return { cut: cutOf(made.map((each) => each.clip)), frames: made.map((each) => each.frames) };
  });
