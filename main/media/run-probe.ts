import { dirname, extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { RushesError } from '../base/errors.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';
import { inputOf, runTool } from './run.ts';

// ffprobe decodes H.264 to learn its pixel format, fields and colours, which takes as long as indexing a second or
// two of it. Those follow from how the codec is set up, and a card holds clips of few set-ups, so each is decoded once.

/** What each clip has of its own. */
const OWN = ['duration', 'avg_frame_rate', 'tags'] as const;
const VARYING = new Set<string>([...OWN, 'duration_ts', 'nb_frames', 'bit_rate', 'max_bit_rate']);

/** The kinds of file, by folder and extension, of which the last was plain H.264. Others are not worth a second ffprobe. */
const plainKinds = new LRUCache<string, true>({ max: 100 });
const decodedBySetUp = new LRUCache<string, ProbeOutput>({ max: 100 });

async function ffprobe(path: string, options: string[], signal?: AbortSignal): Promise<ProbeOutput> {
  try {
    const sections = ['-show_format', '-show_streams', '-show_chapters'];
    const json = await runTool('ffprobe', [...options, ...sections, '-of', 'json', ...inputOf(path)], {
      signal,
    });
    return JSON.parse(json.toString()) as ProbeOutput;
  } catch (error) {
    const { message } = error as Error;
    if (message.includes('moov atom not found'))
      throw new RushesError('unreadable-media', 'It is cut short or damaged: its index is missing.');
    if (/Invalid data found|End of file/.test(message))
      throw new RushesError('unreadable-media', 'It is damaged, or is not picture or sound.');
    throw error;
  }
}

/** Only the frames themselves say which field is first, whether a wide gamut is HLG, or what an uneven rate aims at. */
const isPlainAvc = (stream: ProbedStream) =>
  stream.codec_tag_string === 'avc1' &&
  stream.field_order === 'progressive' &&
  stream.color_primaries !== 'bt2020' &&
  stream.r_frame_rate === stream.avg_frame_rate;

const isPlain = ({ format, streams }: ProbeOutput) =>
  format.format_name.startsWith('mov') && streams.some(isPlainAvc);

const ownOf = (stream: ProbedStream) => Object.fromEntries(OWN.map((name) => [name, stream[name]]));

/** The header must give these just as decoding does. */
const statedIn = ({ streams }: ProbeOutput) =>
  streams
    .filter(({ codec_type }) => codec_type !== 'data')
    .map((stream) => [ownOf(stream), stream.r_frame_rate]);

/** All else that the header says of its streams, with a hash of each codec's parameters. */
const setUpOf = ({ streams }: ProbeOutput) =>
  JSON.stringify(streams, (name, value: unknown) => (VARYING.has(name) ? undefined : value));

/** What ffprobe says of a file. */
export async function runProbe(path: string, signal?: AbortSignal): Promise<ProbeOutput> {
  const kind = dirname(path) + extname(path);
  const header = plainKinds.has(kind)
    ? await ffprobe(path, ['-nofind_stream_info', '-show_data_hash', 'sha256'], signal)
    : undefined;
  const like = header && decodedBySetUp.get(setUpOf(header));
  if (like) {
    return {
      ...header,
      format: { ...header.format, start_time: like.format.start_time },
      streams: header.streams.map((stream, n) => ({ ...like.streams[n]!, ...ownOf(stream) })),
    };
  }
  const decoded = await ffprobe(path, [], signal);
  if (!isPlain(decoded)) plainKinds.delete(kind);
  else if (!header) plainKinds.set(kind, true);
  else if (isDeepStrictEqual(statedIn(header), statedIn(decoded)))
    decodedBySetUp.set(setUpOf(header), decoded);
  return decoded;
}
