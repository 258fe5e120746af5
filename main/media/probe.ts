import { createInterface } from 'node:readline';
import { RushesError } from '../base/errors.ts';
import type { AudioStream, MediaInfo, VideoStream } from '../base/media-info.ts';
import { toNumber } from '../time/rational.ts';
import { isCutShort } from './cut-short.ts';
import { frameRateOf, hasVariableRate, parseRatio } from './frame-rate.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';
import { runProbe } from './run-probe.ts';
import { inputOf, runTool, startTool } from './run.ts';
import { shootOf } from './shoot.ts';
import { needsStandIn } from './stand-in.ts';
import { readUnlabelledTimecode, startTimecodeOf } from './start-timecode.ts';
import { readExif, writeStandIn } from './stills.ts';

/** A still has no length, so it is given the one that editors give it. */
const STILL_SECONDS = 5;
const TEXT_SUBTITLES = /^(subrip|srt|ass|ssa|mov_text|webvtt|text)$/;
const FIELD_ORDERS: Record<string, VideoStream['fieldOrder']> = {
  tt: 'upper',
  tb: 'upper',
  bb: 'lower',
  bt: 'lower',
};
const HDR_CURVES: Record<string, VideoStream['hdr']> = { smpte2084: 'pq', 'arib-std-b67': 'hlg' };
const RAW_CODEC_TAGS: Record<string, string> = { aprn: 'ProRes RAW', aprh: 'ProRes RAW', CRAW: 'Canon RAW' };

const unreadable = (reason: string) => new RushesError('unreadable-media', reason);

function describeVideo(stream: ProbedStream, still: boolean): VideoStream {
  const counterClockwise = stream.side_data_list?.find((data) => data.rotation)?.rotation ?? 0;
  return {
    index: stream.index,
    codec: stream.codec_name!,
    profile: stream.profile,
    pixelFormat: stream.pix_fmt ?? 'unknown',
    width: stream.width!,
    height: stream.height!,
    pixelAspect: parseRatio(stream.sample_aspect_ratio) ?? { num: 1, den: 1 },
    rotation: (((Math.round(-counterClockwise / 90) + 4) % 4) * 90) as VideoStream['rotation'],
    rate: frameRateOf(stream),
    variableRate: hasVariableRate(stream) || undefined,
    fieldOrder: FIELD_ORDERS[stream.field_order ?? ''],
    hdr: HDR_CURVES[stream.color_transfer ?? ''],
    still,
  };
}

const describeAudio = (stream: ProbedStream): AudioStream => ({
  index: stream.index,
  codec: stream.codec_name!,
  channels: stream.channels!,
  sampleRate: Number(stream.sample_rate),
  layout: stream.channel_layout,
  language: stream.tags?.language === 'und' ? undefined : stream.tags?.language,
});

/** Where the headers say that the picture and sound end, on the container's clock. NaN if they do not say. */
function statedEnd({ format }: ProbeOutput, streams: ProbedStream[]): number {
  const start = Number(format.start_time ?? 0);
  // Without a header, the length of these is a guess from their first frames' bit rate.
  if (/^(aac|mp3)$/.test(format.format_name) && start === 0) return NaN;
  const ofStreams = Math.max(
    ...streams.map((stream) => Number(stream.start_time ?? 0) + Number(stream.duration)),
  );
  // Matroska's length counts from zero, whenever its first frame comes.
  return ofStreams || (format.format_name.startsWith('matroska') ? 0 : start) + Number(format.duration);
}

async function endOfPackets(path: string, { index }: ProbedStream, signal?: AbortSignal): Promise<number> {
  const entries = ['-show_entries', 'packet=pts_time,dts_time,duration_time', '-of', 'csv=p=0'];
  using ffprobe = startTool('ffprobe', ['-select_streams', index, ...entries, ...inputOf(path)], { signal });
  let end = 0;
  for await (const line of createInterface({ input: ffprobe.stdout })) {
    const [shown, decoded, length] = line.split(',').map(Number);
    end = Math.max(end, (shown || decoded || 0) + (length || 0));
  }
  await ffprobe.finished;
  return end;
}

/** In a transport stream the first frame shown may come before the first keyframe, as AVCHD cameras write it. */
async function firstFrameTime(
  path: string,
  { index }: ProbedStream,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const entries = ['-show_entries', 'frame=best_effort_timestamp_time', '-of', 'csv=p=0'];
  const times = await runTool(
    'ffprobe',
    ['-select_streams', index, '-read_intervals', '%+#8', ...entries, ...inputOf(path)],
    { signal },
  );
  const first = Number.parseFloat(times.toString());
  return Number.isNaN(first) ? undefined : first;
}

async function describeStill(path: string, container: string, video: VideoStream): Promise<MediaInfo> {
  const { shoot, turn } = await readExif(path);
  // These formats turn the picture themselves, and their EXIF only repeats it.
  const isTurned = needsStandIn(path) || container.startsWith('mov');
  return {
    container,
    duration: STILL_SECONDS,
    origin: 0,
    video: { ...video, ...(!isTurned && turn) },
    audio: [],
    shoot,
  };
}

export async function probe(path: string, signal?: AbortSignal): Promise<MediaInfo> {
  const ownSize = needsStandIn(path) ? await writeStandIn(path, signal) : undefined;
  const output = await runProbe(path, signal);
  const { streams, format } = output;
  const container = format.format_name;
  const pictures = streams.filter(
    (stream) => stream.codec_type === 'video' && stream.width && !stream.disposition?.attached_pic,
  );
  const picture = pictures.find((stream) => stream.codec_name);
  if (pictures[0] && !picture) {
    const tag = pictures[0].codec_tag_string ?? '';
    throw unreadable(
      `${RAW_CODEC_TAGS[tag] ?? `The codec "${tag}"`} is not supported. Add a transcoded copy.`,
    );
  }
  const sound = streams.filter(
    (stream) => stream.codec_type === 'audio' && stream.codec_name && stream.channels,
  );
  const lead = picture ?? sound[0];
  if (!lead) throw unreadable('It holds no picture or sound that can be read.');
  if (picture && (/^image2$|_pipe$/.test(container) || format.tags?.major_brand === 'avif')) {
    return describeStill(path, container, {
      ...describeVideo(picture, true),
      ...(ownSize && { ...ownSize, codec: 'heic' }),
    });
  }

  const video = picture && describeVideo(picture, false);
  // AVI has no times of its own, so ffmpeg shows each frame as late as the decoder gives it up.
  const delay = video && container === 'avi' ? (picture.has_b_frames ?? 0) / toNumber(video.rate) : 0;
  const shown = picture && container === 'mpegts' ? await firstFrameTime(path, picture, signal) : undefined;
  const start = shown ?? Number(lead.start_time ?? format.start_time ?? 0);
  const cutShort = await isCutShort(path, container);
  const end = (!cutShort && statedEnd(output, [lead, ...sound])) || (await endOfPackets(path, lead, signal));
  const duration = Number((end - start).toFixed(6));
  if (!(duration > 0)) throw unreadable('It has no length: it may be cut short.');
  const pictureLength = Number(lead.start_time ?? 0) - start + Number(lead.duration);
  const subtitles = streams
    .filter((stream) => TEXT_SUBTITLES.test(stream.codec_name ?? ''))
    .map(({ index }) => index);
  const chapters = (output.chapters ?? [])
    .map(({ start_time, end_time, tags }) => ({
      start: Math.max(0, Number(start_time) - start),
      end: Math.min(duration, Number(end_time) - start),
      title: tags?.title ?? '',
    }))
    .filter((chapter) => chapter.end > chapter.start);
  return {
    container,
    duration,
    origin: start + delay,
    cutShort: cutShort || undefined,
    timecode: startTimecodeOf(output, picture) ?? (await readUnlabelledTimecode(path, output, signal)),
    chapters: chapters.length > 0 ? chapters : undefined,
    shoot: shootOf(output),
    video: video && { ...video, duration: Math.min(duration, pictureLength) || undefined },
    audio: sound.map(describeAudio),
    subtitles: subtitles.length > 0 ? subtitles : undefined,
  };
}
