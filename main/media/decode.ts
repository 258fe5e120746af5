import { displaySize, type Footage, type VideoStream } from '../base/media-info.ts';
import { Arrivals } from './arrivals.ts';
import { blocksOf } from './blocks.ts';
import { pickExpression, TIME_SLACK } from './frame-plan.ts';
import { scaledBy } from './output-picture.ts';
import { FEED_OFFSET_SECONDS, feedPackets } from './packet-feeds.ts';
import { hasFullIndex } from './packets.ts';
import { type Size, viewFilters } from './picture-filters.ts';
import { startTool } from './run.ts';
import type { Section } from './sections.ts';
import { inputFrom } from './seek.ts';

export interface Frame {
  /** When it is shown, on Rushes' clock. */
  time: number;
  /** RGB bytes at the size asked for, the right way up. */
  pixels: Uint8Array;
  /** A thumbnail in the picture's own shape, if one was asked for. */
  jpeg?: Uint8Array;
}

export interface FrameRequest {
  size: Size;
  /** One byte of brightness a pixel, in place of RGB. HDR is not tone-mapped, which shapes and letters do not need. */
  grey?: boolean;
  thumbnails?: boolean;
  signal: AbortSignal;
}

const THUMBNAIL_BOX = 320;
const SKIPPED_FRAMES = {
  'chosen-packets': 'default',
  keyframes: 'nokey',
  'reference-frames': 'noref',
  'all-frames': 'default',
};
const JPEG_END = Buffer.of(0xff, 0xd9);

/** One costly scaling from the full frame, then cheap ones to the model's size and the thumbnail's. */
function outputFilters(video: VideoStream, { size, grey, thumbnails }: FrameRequest): string {
  const pixels = `format=${grey ? 'gray' : 'rgb24'}[pixels]`;
  if (!thumbnails)
    return `${viewFilters(grey ? { ...video, hdr: undefined } : video, size).join()},${pixels}`;
  const shape = displaySize(video);
  const thumbnail = scaledBy(shape, THUMBNAIL_BOX / Math.max(shape.width, shape.height));
  const both = {
    width: Math.max(size.width, thumbnail.width),
    height: Math.max(size.height, thumbnail.height),
  };
  return [
    `${viewFilters(video, both).join()},format=yuv444p,split[a][b]`,
    `[a]scale=${size.width}:${size.height},${pixels}`,
    `[b]scale=${thumbnail.width}:${thumbnail.height}:out_color_matrix=bt601:out_range=full,format=yuvj420p[thumbnail]`,
  ].join(';');
}

function collectJpegs(stream: NodeJS.ReadableStream): Arrivals<Uint8Array> {
  const jpegs = new Arrivals<Uint8Array>();
  let pending = Buffer.alloc(0);
  stream.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    for (let end; (end = pending.indexOf(JPEG_END)) >= 0; pending = pending.subarray(end + JPEG_END.length)) {
      jpegs.push(pending.subarray(0, end + JPEG_END.length));
    }
  });
  stream.once('close', () => jpegs.end());
  return jpegs;
}

/** The time in a line that `showinfo` logs after `settb=AVTB`, counted from `zero` on the stream's clock. */
export function shownAtOf(line: string, zero: number): number | undefined {
  const microseconds = /^\[Parsed_showinfo.* n: *\d+ pts: *(-?\d+)/.exec(line)?.[1];
  return microseconds ? Math.round(Number(microseconds) - zero * 1e6) / 1e6 : undefined;
}

/** The section's planned frames, with their true presentation times, from one ffmpeg with these decoder `options`. */
export async function* decodeFrames(
  footage: Footage,
  section: Section,
  request: FrameRequest,
  options: (string | number)[] = [],
): AsyncGenerator<Frame> {
  const { container, origin } = footage.media;
  const video = footage.media.video!;
  const { decode, times } = section.plan;
  const { signal } = request;

  using feed = decode === 'chosen-packets' ? feedPackets(footage, section, signal) : undefined;
  const zero = origin + (feed ? FEED_OFFSET_SECONDS : 0);
  // Else ffmpeg first decodes a few frames to learn how they are ordered, which keyframes do not need.
  const needsNoTrial =
    !feed && (hasFullIndex(footage.media) || (decode === 'keyframes' && container.startsWith('mov')));
  const choice = [
    'settb=AVTB',
    `trim=end=${(zero + section.end - TIME_SLACK).toFixed(6)}`,
    `select='${pickExpression(times, `t-(${zero})`)}'`,
    'showinfo=checksum=0',
    // The outputs need only keep frames apart; their true times are in the log.
    'setpts=N/TB',
  ];
  const output = (name: string, ...format: (string | number)[]) => [
    '-map',
    `[${name}]`,
    '-r',
    1,
    '-threads',
    1,
    '-flush_packets',
    1,
    ...format,
  ];
  const shownAt = new Arrivals<number>();
  using decoder = startTool(
    'ffmpeg',
    [
      ...options,
      ...(needsNoTrial ? ['-nofind_stream_info'] : []),
      '-noautorotate',
      '-skip_frame:v',
      SKIPPED_FRAMES[decode],
      ...(feed ? ['-copyts', ...feed.format, '-i', 'pipe:0'] : inputFrom(footage, section.start)),
      '-filter_complex_threads',
      1,
      '-filter_complex',
      `[0:${feed ? 0 : video.index}]${choice.join()},${outputFilters(video, request)}`,
      ...output('pixels', '-f', 'rawvideo', 'pipe:1'),
      ...(request.thumbnails
        ? output('thumbnail', '-c:v', 'mjpeg', '-q:v', 7, '-f', 'image2pipe', 'pipe:3')
        : []),
    ],
    {
      signal,
      onLog(line) {
        const time = shownAtOf(line, zero);
        if (time !== undefined) shownAt.push(Math.max(0, time));
      },
    },
  );
  feed?.stdout.once('error', () => decoder.stdin.end()).pipe(decoder.stdin);
  void Promise.allSettled([decoder.finished]).then(() => shownAt.end());
  const jpegs = request.thumbnails ? collectJpegs(decoder.sideOutput) : undefined;

  const frameBytes = request.size.width * request.size.height * (request.grey ? 1 : 3);
  for await (const pixels of blocksOf(decoder.stdout, frameBytes)) {
    const time = await shownAt.take();
    if (time === undefined || pixels.length < frameBytes) break;
    yield { time, pixels, jpeg: await jpegs?.take() };
  }
  feed?.stdout.resume();
  await feed?.finished;
  await decoder.finished;
}
