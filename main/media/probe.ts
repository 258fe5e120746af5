import { RushesError } from '../base/errors.ts';
import type { MediaInfo, VideoStream } from '../base/media-info.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';
import { inputOf, runTool } from './run.ts';
import { frameRateOf, parseRatio, startTimecodeOf } from './timing.ts';

/** A still has no length, so it is given the one that editors give it. */
const STILL_SECONDS = 5;

export async function probe(path: string, signal?: AbortSignal): Promise<MediaInfo> {
  const json = await runTool('ffprobe', ['-show_format', '-show_streams', '-of', 'json', ...inputOf(path)], {
    signal,
  });
  return describeMedia(JSON.parse(json.toString()) as ProbeOutput);
}

function describeVideo(stream: ProbedStream, still: boolean): VideoStream {
  const counterClockwise = stream.side_data_list?.find((data) => data.rotation)?.rotation ?? 0;
  return {
    index: stream.index,
    codec: stream.codec_name ?? 'unknown',
    pixelFormat: stream.pix_fmt ?? 'unknown',
    width: stream.width!,
    height: stream.height!,
    pixelAspect: parseRatio(stream.sample_aspect_ratio) ?? { num: 1, den: 1 },
    rotation: (((Math.round(-counterClockwise / 90) + 4) % 4) * 90) as VideoStream['rotation'],
    rate: frameRateOf(stream),
    still,
  };
}

export function describeMedia({ streams, format }: ProbeOutput): MediaInfo {
  const picture = streams.find(
    (stream) => stream.codec_type === 'video' && stream.width && !stream.disposition?.attached_pic,
  );
  const sound = streams.filter((stream) => stream.codec_type === 'audio' && stream.channels);
  const lead = picture ?? sound[0];
  if (!lead) throw new RushesError('unreadable-media', 'It holds no picture or sound that ffmpeg can read.');

  const still = /^image2$|_pipe$/.test(format.format_name);
  const origin = Number(lead.start_time ?? format.start_time ?? 0);
  const duration = still ? STILL_SECONDS : Number(format.start_time ?? 0) + Number(format.duration) - origin;
  if (!(duration > 0)) throw new RushesError('unreadable-media', 'It has no length: it may be cut short.');
  return {
    container: format.format_name,
    duration,
    origin,
    timecode: startTimecodeOf({ streams, format }, picture),
    video: picture && describeVideo(picture, still),
    audio: sound.map((stream) => ({
      index: stream.index,
      codec: stream.codec_name ?? 'unknown',
      channels: stream.channels!,
      sampleRate: Number(stream.sample_rate),
    })),
  };
}
