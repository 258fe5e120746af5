import { displaySize, type Footage, type VideoStream } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import { blocksOf } from './blocks.ts';
import { type FramePlan, pickExpression, planFrames, planIntraFrames, TIME_SLACK } from './frame-plan.ts';
import { listPackets, type Packet } from './packets.ts';
import { type Size, viewFilters } from './picture-filters.ts';
import { startTool } from './run.ts';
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
  /** One byte of brightness a pixel, in place of RGB. */
  grey?: boolean;
  thumbnails?: boolean;
  signal: AbortSignal;
}

/** A stretch of footage and how to decode it. */
export interface Section extends Range {
  plan: FramePlan;
  /** Empty where they were not needed for the plan. */
  packets: Packet[];
}

/** Long enough that starting ffmpeg costs little, short enough that an interruption does. */
const SECTION_SECONDS = 240;
const THUMBNAIL_BOX = 320;
const INTRA_CODECS = /^(prores|dnxhd|dvvideo|mjpeg|cfhd|jpeg2000|v210|rawvideo|hap|hq_hqa|hqx|aic)$/;
const SKIPPED_FRAMES = {
  'chosen-packets': 'default',
  keyframes: 'nokey',
  'reference-frames': 'noref',
  'all-frames': 'default',
};
/** Keeps times positive between two ffmpegs, since the pipe's container would shift negative ones. */
const PIPE_OFFSET_SECONDS = 1000;
const JPEG_END = Buffer.of(0xff, 0xd9);

/** AVCHD stores a frame as two packets, and only the first is marked as a key. Skipping the second loses the frame. */
const mayBeCodedAsFields = (video: VideoStream) => video.codec === 'h264' && video.fieldOrder !== undefined;

/** The footage from `from` on, in sections whose edges do not depend on where a run began. */
export async function* sectionsOf(
  footage: Footage,
  from: number,
  signal: AbortSignal,
): AsyncGenerator<Section> {
  const { duration, video } = footage.media;
  const plan = async (start: number): Promise<Section> => {
    const end = start + 1.25 * SECTION_SECONDS < duration ? start + SECTION_SECONDS : duration;
    const range = { start, end };
    if (video!.still) return { ...range, plan: { decode: 'all-frames', times: [0] }, packets: [] };
    if (INTRA_CODECS.test(video!.codec)) return { ...range, plan: planIntraFrames(range), packets: [] };
    const packets = await listPackets(footage, range, signal);
    const chosen = planFrames(packets, range);
    if (chosen.decode === 'keyframes' && mayBeCodedAsFields(video!)) chosen.decode = 'chosen-packets';
    return { ...range, plan: chosen, packets };
  };
  for (let next = from < duration ? plan(from) : undefined; next;) {
    const section: Section = await next;
    next = section.end < duration ? plan(section.end) : undefined;
    // It is planned while this one is decoded. If it fails, that is heard in its turn.
    next?.catch(() => {});
    yield section;
  }
}

function scaled({ width, height }: Size, factor: number): Size {
  const even = (length: number) => Math.max(2, 2 * Math.round((length * factor) / 2));
  return { width: even(width), height: even(height) };
}

/** One costly scaling from the full frame, then cheap ones to the model's size and the thumbnail's. */
function outputFilters(video: VideoStream, { size, grey, thumbnails }: FrameRequest): string {
  const pixels = `format=${grey ? 'gray' : 'rgb24'}[pixels]`;
  if (!thumbnails) return `${viewFilters(video, size).join()},${pixels}`;
  const shape = displaySize(video);
  const thumbnail = scaled(shape, THUMBNAIL_BOX / Math.max(shape.width, shape.height));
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

/** Values that arrive by callback, taken in order. After `end`, taking from an empty queue gives undefined. */
class Arrivals<Value> {
  readonly #values: Value[] = [];
  #ended = false;
  #wake = () => {};

  push(value: Value): void {
    this.#values.push(value);
    this.#wake();
  }

  end(): void {
    this.#ended = true;
    this.#wake();
  }

  async take(): Promise<Value | undefined> {
    if (this.#values.length === 0 && !this.#ended)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#values.shift();
  }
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

/** Copies only the planned keyframes to its output. ffmpeg 5.1 can drop packets only on their way out. */
function choosePackets(footage: Footage, { start, end, plan }: Section, signal: AbortSignal) {
  const { origin, video } = footage.media;
  const isPlanned = pickExpression(plan.times, `if(eq(pts,nopts),dts,pts)*tb-(${origin})`);
  const isSecondField = mayBeCodedAsFields(video!) ? 'ld(2)+st(2,0)' : '0';
  const drop = `not(if(key,st(2,${isPlanned}),${isSecondField}))`;
  return startTool(
    'ffmpeg',
    [
      ...inputFrom(footage, start),
      ...['-map', `0:${video!.index}`, '-c', 'copy', '-to', (origin + end + 1).toFixed(6)],
      ...['-bsf:v', `noise=drop=${drop.replaceAll(',', '\\,')}`],
      // MXF gives DNxHD no tag, and the pipe's container needs one to name the codec.
      ...(video!.codec === 'dnxhd' ? ['-tag:v', 'AVdn'] : []),
      // A time base that the pipe's container will not change, since the filter would go on using the old one.
      ...['-time_base', '1/1200000', '-output_ts_offset', PIPE_OFFSET_SECONDS, '-f', 'nut', 'pipe:1'],
    ],
    { signal },
  );
}

/** The time in a line that `showinfo` logs after `settb=AVTB`, counted from `zero` on the stream's clock. */
export function shownAtOf(line: string, zero: number): number | undefined {
  const microseconds = /^\[Parsed_showinfo.* n: *\d+ pts: *(-?\d+)/.exec(line)?.[1];
  return microseconds ? Math.round(Number(microseconds) - zero * 1e6) / 1e6 : undefined;
}

/** The section's planned frames, with their true presentation times. */
export async function* readFrames(
  footage: Footage,
  section: Section,
  request: FrameRequest,
): AsyncGenerator<Frame> {
  const { origin } = footage.media;
  const video = footage.media.video!;
  const { decode, times } = section.plan;
  const { signal } = request;

  using chooser = decode === 'chosen-packets' ? choosePackets(footage, section, signal) : undefined;
  const zero = origin + (chooser ? PIPE_OFFSET_SECONDS : 0);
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
      '-noautorotate',
      '-skip_frame:v',
      SKIPPED_FRAMES[decode],
      ...(chooser ? ['-copyts', '-f', 'nut', '-i', 'pipe:0'] : inputFrom(footage, section.start)),
      '-filter_complex_threads',
      1,
      '-filter_complex',
      `[0:${chooser ? 0 : video.index}]${choice.join()},${outputFilters(video, request)}`,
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
  chooser?.stdout.pipe(decoder.stdin);
  void Promise.allSettled([decoder.finished]).then(() => shownAt.end());
  const jpegs = request.thumbnails ? collectJpegs(decoder.sideOutput) : undefined;

  const frameBytes = request.size.width * request.size.height * (request.grey ? 1 : 3);
  for await (const pixels of blocksOf(decoder.stdout, frameBytes)) {
    const time = await shownAt.take();
    if (time === undefined || pixels.length < frameBytes) break;
    yield { time, pixels, jpeg: await jpegs?.take() };
  }
  chooser?.stdout.resume();
  await chooser?.finished;
  await decoder.finished;
}
