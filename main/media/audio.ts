import type { Footage } from '../base/media-info.ts';
import { blocksOf } from './blocks.ts';
import { startTool } from './run.ts';
import { inputFrom } from './seek.ts';

export const SAMPLE_RATE = 16_000;

/** A decoder's first frames after a seek lack the overlap of the frame before. */
const RUN_IN_SECONDS = 0.5;

/**
 * The footage's sound as mono samples at `SAMPLE_RATE`, in blocks of `blockSeconds`. The first sample is
 * at `from` on Rushes' clock: a stream that starts late or has gaps is padded with silence.
 */
export async function* readAudio(
  footage: Footage,
  { from, blockSeconds, signal }: { from: number; blockSeconds: number; signal: AbortSignal },
): AsyncGenerator<Float32Array> {
  const start = (footage.media.origin + from).toFixed(6);
  const filters = [
    `atrim=start=${start}`,
    `asetpts=PTS-(${start})/TB`,
    `aresample=${SAMPLE_RATE}:async=1:first_pts=0`,
  ];
  using ffmpeg = startTool(
    'ffmpeg',
    [
      ...inputFrom(footage, from - RUN_IN_SECONDS),
      '-map',
      `0:${footage.media.audio[0]!.index}`,
      '-af',
      filters.join(),
      '-ac',
      1,
      '-f',
      'f32le',
      'pipe:1',
    ],
    { signal },
  );
  const width = Float32Array.BYTES_PER_ELEMENT;
  for await (const block of blocksOf(ffmpeg.stdout, blockSeconds * SAMPLE_RATE * width)) {
    yield new Float32Array(block.buffer, 0, Math.floor(block.length / width));
  }
  await ffmpeg.finished;
}
