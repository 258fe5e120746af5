import { nearestRate, nominalRate, ntsc, SEQUENCE_RATES, DEFAULT_RATE } from '../time/rates.ts';
import type { Rational } from '../time/rational.ts';
import { canDropFrames, parseTimecode, startAtRate, type StartTimecode } from '../time/timecode.ts';
import { frameRateOf, parseRatio, standardNear } from './frame-rate.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';
import { inputOf, runTool } from './run.ts';

function tagOf(tags: Record<string, string> | undefined, name: string): string | undefined {
  // Matroska writes its tags' names in capitals.
  return tags?.[name] ?? tags?.[name.toUpperCase()];
}

const trackOf = ({ streams }: ProbeOutput, codecTag: string) =>
  streams.find((stream) => stream.codec_tag_string === codecTag);

function rateOfTrack(track: ProbedStream | undefined, otherwise: Rational): Rational {
  const stated = parseRatio(track?.avg_frame_rate);
  return (stated && standardNear(stated, 0.0005)) ?? otherwise;
}

function fromLabel(label: string | undefined, rate: Rational): StartTimecode | undefined {
  if (!label) return undefined;
  const counting = { rate, dropFrame: /[;.]/.test(label) && canDropFrames(rate) };
  const frames = parseTimecode(label, counting);
  return frames === undefined ? undefined : { frames, ...counting };
}

/** A camera that shoots at 30 may count drop-frame all the same, which only 29.97 has. */
const countedRate = (rate: Rational, label = '') =>
  label.includes(';') && nominalRate(rate) % 30 === 0 ? ntsc(nominalRate(rate)) : rate;

function broadcastWaveStart({ streams, format }: ProbeOutput): StartTimecode | undefined {
  const count = Number(format.tags?.time_reference);
  const perSecond = Number(streams.find((stream) => stream.sample_rate)?.sample_rate);
  if (!(Number.isSafeInteger(count) && count > 0 && perSecond > 0)) return undefined;
  // Field recorders note the rate of the shoot in the description: sSPEED=023.976-ND.
  const [, speed, mode] = /SPEED=([\d.]+)-?(DF)?/.exec(format.tags?.comment ?? '') ?? [];
  const rate = speed ? nearestRate(SEQUENCE_RATES, Number(speed)) : DEFAULT_RATE;
  return startAtRate({ frames: 0, rate, dropFrame: mode !== undefined, samples: { count, perSecond } }, rate);
}

function panasonicLabel({ format }: ProbeOutput): string | undefined {
  const xml = format.tags?.['com.panasonic.Semi-Pro.metadata.xml'] ?? '';
  const label = /<StartTimecode>([\d:;]+)</.exec(xml)?.[1];
  return /DropFrameFlag="true"/.test(xml) ? label?.replace(/:(?=\d+$)/, ';') : label;
}

/** The label of the file's first frame, wherever its kind of file keeps that. */
export function startTimecodeOf(output: ProbeOutput, picture?: ProbedStream): StartTimecode | undefined {
  const rate = picture ? frameRateOf(picture) : DEFAULT_RATE;
  const read = (label: string | undefined, counted = rate) => fromLabel(label, countedRate(counted, label));
  const track = trackOf(output, 'tmcd');
  const sony = read(trackOf(output, 'rtmd')?.tags?.timecode);
  return (
    read(track?.tags?.timecode, rateOfTrack(track, rate)) ??
    (sony && { ...sony, sonyOnly: true }) ??
    read(tagOf(output.format.tags, 'timecode')) ??
    read(tagOf(picture?.tags, 'timecode')) ??
    read(panasonicLabel(output)) ??
    (picture ? undefined : broadcastWaveStart(output))
  );
}

/** For a timecode track that ffprobe gives no label, as when Final Cut Camera flags 24 fps as drop-frame. */
export async function readUnlabelledTimecode(
  path: string,
  output: ProbeOutput,
  signal?: AbortSignal,
): Promise<StartTimecode | undefined> {
  const track = trackOf(output, 'tmcd');
  if (!track) return undefined;
  const packets = await runTool(
    'ffmpeg',
    [...inputOf(path), '-map', `0:${track.index}`, '-c', 'copy', '-frames', 1, '-f', 'data', 'pipe:1'],
    { signal },
  );
  if (packets.length < 4) return undefined;
  return { frames: packets.readInt32BE(), rate: rateOfTrack(track, DEFAULT_RATE), dropFrame: false };
}
