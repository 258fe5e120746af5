import { nearestRate, nominalRate, ntsc, SEQUENCE_RATES, DEFAULT_RATE } from '../time/rates.ts';
import { type Rational, ratio, toNumber } from '../time/rational.ts';
import { canDropFrames, parseTimecode, startAtRate, type StartTimecode } from '../time/timecode.ts';
import type { ProbedStream, ProbeOutput } from './probe-output.ts';
import { inputOf, runTool } from './run.ts';

const STANDARD_RATES = [
  ...SEQUENCE_RATES,
  ...[90, 100, 120, 240].map((rate) => ratio(rate)),
  ntsc(120),
  ntsc(240),
];

/** What phones and screen recorders aim at. */
const RECORDER_RATES = [30, 60, 120, 240].map((rate) => ratio(rate));

/** When ffprobe finds no rate, as in a browser's recording, it gives that of the container's clock. */
const CLOCK_RATE = 1000;

/** Two rates this close differ only in how the container rounds them. */
const SAME = 0.00002;

export function parseRatio(text: string | undefined): Rational | undefined {
  const [num, den] = (text ?? '').split(/[/:]/).map(Number);
  return num && den ? { num, den } : undefined;
}

const isWithin = (share: number, a: Rational, b: Rational) =>
  Math.abs(toNumber(a) / toNumber(b) - 1) <= share;

function standardNear(rate: Rational, share: number): Rational | undefined {
  const nearest = nearestRate(STANDARD_RATES, toNumber(rate));
  return isWithin(share, rate, nearest) ? nearest : undefined;
}

/** ffprobe gives the average rate, and the lowest rate on whose grid the first frames all lie. */
function ratesOf(stream: ProbedStream): { average?: Rational; grid?: Rational } {
  const [average, grid] = [stream.avg_frame_rate, stream.r_frame_rate]
    .map(parseRatio)
    .map((rate) => (rate && toNumber(rate) < CLOCK_RATE ? rate : undefined));
  return { average: average ?? grid, grid };
}

/** The rate that an editor would give the stream: a standard one, if its frames come unevenly. */
export function frameRateOf(stream: ProbedStream): Rational {
  const { average, grid } = ratesOf(stream);
  if (!average) return RECORDER_RATES[0]!;
  const aimedAt = grid && standardNear(grid, SAME);
  return (
    standardNear(average, SAME) ??
    (aimedAt && isWithin(0.1, average, aimedAt) ? aimedAt : undefined) ??
    standardNear(average, 0.02) ??
    (grid && isWithin(SAME, average, grid) ? ratio(average.num, average.den) : undefined) ??
    (aimedAt && toNumber(aimedAt) <= 60 ? aimedAt : undefined) ??
    RECORDER_RATES.find((rate) => toNumber(rate) >= toNumber(average)) ??
    ratio(nominalRate(average))
  );
}

/** Whether the stream's frames stray from the grid of `frameRateOf`. */
export function hasVariableRate(stream: ProbedStream): boolean {
  const { average } = ratesOf(stream);
  return !average || !isWithin(SAME, average, frameRateOf(stream));
}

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
