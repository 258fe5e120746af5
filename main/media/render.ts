import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pMap from 'p-map';
import { attempt, RushesError, toFailure } from '../base/errors.ts';
import { type Job, trackProgress } from '../base/job.ts';
import { displaySize, type Footage } from '../base/media-info.ts';
import { sum } from '../base/numbers.ts';
import { type FrameRange, secondsAt } from '../time/frames.ts';
import { type Rational, ratio, rescale } from '../time/rational.ts';
import { monitorSound } from './monitor-sound.ts';
import { pictureFrom, scaledBy } from './output-picture.ts';
import { type Size, viewFilters } from './picture-filters.ts';
import { inputOf, runTool, startTool } from './run.ts';
import { makeDecodable } from './stills.ts';

/** A clip in its place. `in` and `out` count frames at the reel's rate, `position` and `length` at the film's. */
interface Shot extends FrameRange {
  reel: Footage & { rate: Rational };
  position: number;
  length: number;
}

export interface Film extends Size {
  rate: Rational;
  timecode: string;
  shots: Shot[];
}

type Arguments = (string | number)[];

const SAMPLE_RATE = ratio(48_000);
const SIGNATURE = 'Rendered by Rushes';

/** One encoder fills about this many cores. A second at work hides the time that each takes to start and seek. */
const CORES_PER_ENCODER = 8;

const fraction = ({ num, den }: Rational) => `${num}/${den}`;

function pictureGraph({ reel, ...shot }: Shot, film: Film): string {
  const { video } = reel.media;
  const ending = [
    `trim=end_frame=${shot.length}`,
    'setsar=1,format=yuv420p',
    'setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv:field_mode=prog',
    // The picture has been turned already, and must not be turned again by its player.
    'sidedata=delete[picture]',
  ];
  if (!video) return [`color=black:${film.width}x${film.height}:r=${fraction(film.rate)}`, ...ending].join();

  const seen = displaySize(video);
  const factor = Math.min(film.width / seen.width, film.height / seen.height);
  return [
    video.still ? `[0:${video.index}]null` : pictureFrom(reel, secondsAt(shot.in, reel.rate)).onGrid,
    `trim=end_frame=${shot.out - shot.in}`,
    ...viewFilters(video, scaledBy(seen, factor)),
    'scale=out_color_matrix=bt709:out_range=tv,format=yuv420p',
    `pad=${film.width}:${film.height}:-1:-1`,
    // The last frame is held for as long as the clip lasts, and each film frame shows the one then current.
    `tpad=stop=-1:stop_mode=clone,settb=${reel.rate.den}/${reel.rate.num},setpts=N`,
    `fps=${fraction(film.rate)}:round=up`,
    ...ending,
  ].join();
}

function soundGraph({ reel, position, length, ...shot }: Shot, film: Film): string {
  // Counted from the film's start, so that no rounding builds up from clip to clip.
  const samplesAt = (frame: number) => rescale(frame, film.rate, SAMPLE_RATE, 'down');
  const samples = samplesAt(position + length) - samplesAt(position);
  const sampleRate = SAMPLE_RATE.num;
  return reel.media.audio.length > 0
    ? monitorSound(
        reel,
        {},
        { from: secondsAt(shot.in, reel.rate), seconds: samples / sampleRate, sampleRate },
      )
    : `anullsrc=r=${sampleRate}:cl=stereo,atrim=end_sample=${samples}[sound]`;
}

/** Every piece is encoded alike and holds no reordered frames, so that the pieces join without a second encoding. */
const pictureEncoding = (rate: Rational): Arguments => [
  ...['-r', fraction(rate), '-video_track_timescale', rate.num],
  ...['-c:v', 'libx264', '-preset', 'veryfast', '-crf', 18, '-bf', 0, '-x264-params', 'stitchable=1'],
];

function pieceArguments(shot: Shot, film: Film, has: { picture: boolean; sound: boolean }): Arguments {
  const { reel } = shot;
  const graphs = [
    ...(has.picture ? [pictureGraph(shot, film)] : []),
    ...(has.sound ? [soundGraph(shot, film)] : []),
  ];
  return [
    ...pictureFrom(reel, secondsAt(shot.in, reel.rate)).input,
    ...['-filter_complex', graphs.join(';'), '-map_metadata', -1, '-map_chapters', -1],
    ...(has.picture ? ['-map', '[picture]', ...pictureEncoding(film.rate)] : []),
    ...(has.sound ? ['-map', '[sound]', '-c:a', 'pcm_s16le'] : []),
    ...['-write_tmcd', 0, '-f', 'mov'],
  ];
}

/** Runs ffmpeg, and tells `onSeconds` how much it has written. */
async function encode(
  args: Arguments,
  output: string,
  signal: AbortSignal,
  onSeconds: (seconds: number) => void,
) {
  using ffmpeg = startTool('ffmpeg', ['-progress', 'pipe:1', ...args, `file:${output}`], { signal });
  for await (const line of createInterface({ input: ffmpeg.stdout })) {
    const microseconds = /^out_time_us=(\d+)$/.exec(line)?.[1];
    if (microseconds) onSeconds(Number(microseconds) / 1e6);
  }
  await ffmpeg.finished;
}

/** Renders `film` as H.264 and AAC, in `folder`, which the caller then removes. Returns the MP4's path. */
export async function renderFilm(film: Film, folder: string, job: Job): Promise<string> {
  const has = {
    picture: film.shots.some((shot) => shot.reel.media.video),
    sound: film.shots.some((shot) => shot.reel.media.audio.length > 0),
  };
  const secondsOf = (shot: Shot) => secondsAt(shot.length, film.rate);
  const total = sum(film.shots.map(secondsOf));
  const report = trackProgress(job, 'Rendering', total, 'seconds');
  let done = 0;
  report(done);

  const failed = new AbortController();
  const signal = AbortSignal.any([job.signal, failed.signal]);
  async function renderPiece(shot: Shot, index: number): Promise<void> {
    let reached = 0;
    const advance = (seconds: number) => {
      const step = Math.max(0, Math.min(seconds, secondsOf(shot)) - reached);
      reached += step;
      report(Math.min(total, (done += step)), shot.reel.path);
    };
    if (signal.aborted) return;
    try {
      await makeDecodable(shot.reel.path, signal);
      await encode(pieceArguments(shot, film, has), join(folder, `${index}.piece`), signal, advance);
      advance(Infinity);
    } catch (error) {
      const { code, message } = toFailure(error);
      failed.abort(
        new RushesError(code, `Cannot render clip ${index + 1}, from ${shot.reel.path}: ${message}`),
      );
    }
  }
  // Every encoder has stopped before a failure is thrown, so that the folder can be removed.
  await pMap(film.shots, renderPiece, {
    concurrency: 1 + Math.ceil(availableParallelism() / CORES_PER_ENCODER),
  });
  job.signal.throwIfAborted();
  failed.signal.throwIfAborted();

  const list = join(folder, 'pieces');
  const microsecondsAt = (frame: number) => Math.round(secondsAt(frame, film.rate) * 1e6);
  await writeFile(
    list,
    film.shots.map(
      ({ position, length }, index) =>
        `file ${index}.piece\nduration ${microsecondsAt(position + length) - microsecondsAt(position)}us\n`,
    ),
  );
  const joined = join(folder, 'film');
  await encode(
    [
      ...['-f', 'concat', ...inputOf(list)],
      ...(has.picture
        ? ['-c:v', 'copy', '-video_track_timescale', film.rate.num, '-timecode', film.timecode]
        : []),
      ...(has.sound ? ['-af', 'asetpts=N/SR/TB', '-c:a', 'aac', '-b:a', '256k'] : []),
      ...['-metadata', `comment=${SIGNATURE}`, '-movflags', 'faststart', '-f', 'mp4'],
    ],
    joined,
    job.signal,
    trackProgress(job, 'Finishing the file', total, 'seconds'),
  );
  return joined;
}

/** Whether `renderFilm` made the file at `path`. */
export async function isOwnRender(path: string): Promise<boolean> {
  const comment = await attempt(() =>
    runTool('ffprobe', ['-show_entries', 'format_tags=comment', '-of', 'csv=p=0', ...inputOf(path)]),
  );
  return comment.ok && comment.value.toString().trim() === SIGNATURE;
}
