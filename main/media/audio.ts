import type { Footage } from '../base/media-info.ts';
import { lengthOf, type Range } from '../time/ranges.ts';
import { blocksOf } from './blocks.ts';
import { inputOf, runTool, startTool } from './run.ts';
import { inputFrom } from './seek.ts';

export const SAMPLE_RATE = 16_000;

/** A decoder's first frames after a seek lack the overlap of the frame before. */
const RUN_IN_SECONDS = 0.5;
const WIDTH = Float32Array.BYTES_PER_ELEMENT;
/** About -66 dB. */
const SILENT_PEAK = 0.0005;

/** One track, mixed to one channel that starts at `from` on Rushes' clock. */
function trackFilters({ media }: Footage, track: number, gains: number[], from: number): string {
  const start = (media.origin + from).toFixed(6);
  const terms = gains.flatMap((gain, channel) =>
    gain === 0 ? [] : `${gain < 0 ? '-' : '+'}${Math.abs(gain).toFixed(6)}*c${channel}`,
  );
  return [
    `[0:${media.audio[track]!.index}]atrim=start=${start}`,
    `asetpts=PTS-(${start})/TB`,
    'aformat=sample_fmts=flt|fltp',
    `pan=mono|c0=${terms.join('').replace(/^\+/, '')}`,
    `aresample=${SAMPLE_RATE}:async=1:first_pts=0`,
    'aformat=channel_layouts=mono',
  ].join();
}

const outputOf = (graph: string) => [
  '-filter_complex_threads',
  1,
  '-filter_complex',
  graph,
  '-f',
  'f32le',
  'pipe:1',
];

const joined = (chains: string[], joiner: string): string =>
  chains.length === 1
    ? chains[0]!
    : `${chains.map((chain, n) => `${chain}[a${n}];`).join('')}${chains.map((_, n) => `[a${n}]`).join('')}${joiner}`;

/**
 * The footage's sound as mono samples at `SAMPLE_RATE`, in blocks of `blockSeconds`. The first sample is
 * at `from` on Rushes' clock: a stream that starts late or has gaps is padded with silence.
 */
export async function* readAudio(
  footage: Footage,
  { from, blockSeconds, signal }: { from: number; blockSeconds: number; signal: AbortSignal },
): AsyncGenerator<Float32Array> {
  const mix =
    footage.mix ??
    footage.media.audio.map(({ channels }) => Array<number>(channels).fill(1 / Math.min(channels, 2)));
  const tracks = mix.flatMap((gains, track) =>
    gains.some(Boolean) ? trackFilters(footage, track, gains, from) : [],
  );
  const graph = joined(tracks, `amix=inputs=${tracks.length}:normalize=0`);
  using ffmpeg = startTool('ffmpeg', [...inputFrom(footage, from - RUN_IN_SECONDS), ...outputOf(graph)], {
    signal,
  });
  for await (const block of blocksOf(ffmpeg.stdout, Math.round(blockSeconds * SAMPLE_RATE) * WIDTH)) {
    yield new Float32Array(block.buffer, 0, Math.floor(block.length / WIDTH));
  }
  await ffmpeg.finished;
}

/** Each of these channels by itself, with its `excerpts` end to end. Tracks and channels count from 0. */
export async function readChannels(
  footage: Footage,
  channels: { track: number; number: number }[],
  excerpts: Range[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const lengths = excerpts.map((excerpt) => Math.ceil(lengthOf(excerpt) * SAMPLE_RATE));
  const samples = channels.map(() => new Float32Array(lengths.reduce((sum, length) => sum + length)));
  let filled = 0;
  for (const [n, { start }] of excerpts.entries()) {
    const chains = channels.map(({ track, number }) => {
      const gains = Array.from({ length: number + 1 }, (_, channel) => Number(channel === number));
      return `${trackFilters(footage, track, gains, start)},apad=whole_len=${lengths[n]},atrim=end_sample=${lengths[n]}`;
    });
    const graph = joined(chains, `amerge=inputs=${chains.length}`);
    const bytes = await runTool(
      'ffmpeg',
      [...inputFrom(footage, start - RUN_IN_SECONDS), ...outputOf(graph)],
      { signal },
    );
    const frames = Math.min(lengths[n]!, Math.floor(bytes.length / WIDTH / channels.length));
    samples.forEach((channel, at) => {
      for (let frame = 0; frame < frames; frame++)
        channel[filled + frame] = bytes.readFloatLE((frame * channels.length + at) * WIDTH);
    });
    filled += lengths[n]!;
  }
  return samples;
}

/** Whether no channel ever makes a sound. It reads only as far as the first. */
export async function isSilent({ path, media }: Footage, signal: AbortSignal): Promise<boolean> {
  for (const { index } of media.audio) {
    const fromFirstSound = `asetnsamples=65536,silenceremove=start_periods=1:start_threshold=${SILENT_PEAK}:detection=peak:window=0`;
    using ffmpeg = startTool(
      'ffmpeg',
      [...inputOf(path), '-map', `0:${index}`, '-af', fromFirstSound, '-f', 'u8', 'pipe:1'],
      { signal },
    );
    if (!(await ffmpeg.stdout[Symbol.asyncIterator]().next()).done) return false;
    await ffmpeg.finished;
  }
  return true;
}
