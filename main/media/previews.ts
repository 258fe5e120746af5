import type { Footage } from '../base/media-info.ts';
import type { Range } from '../time/ranges.ts';
import { type Listening, monitorSound } from './monitor-sound.ts';
import { fitInto, pictureFrom } from './output-picture.ts';
import { viewFilters } from './picture-filters.ts';
import { runTool } from './run.ts';
import { inputFrom } from './seek.ts';
import { makeDecodable } from './stills.ts';

const PEAK_SAMPLE_RATE = 8000;
const FULL_SCALE = 2 ** 15;

/** One JPEG of `count` frames side by side, evenly spaced from the start of `range`, each within `box` pixels. */
export async function readFilmstrip(
  footage: Footage,
  { start, end, count, box }: Range & { count: number; box: number },
  signal: AbortSignal,
): Promise<Buffer> {
  await makeDecodable(footage.path, signal);
  const video = footage.media.video!;
  const { input, onGrid } = pictureFrom(footage, video.still ? 0 : start);
  const filters = [
    onGrid,
    ...(count > 1 ? [`fps=${(count / (end - start)).toFixed(6)}:round=up`] : []),
    ...viewFilters(video, fitInto(video, box)),
    `tile=${count}x1`,
    'scale=out_color_matrix=bt601:out_range=full,format=yuvj420p',
  ];
  const output = ['-frames:v', 1, '-c:v', 'mjpeg', '-q:v', 4, '-f', 'image2pipe', 'pipe:1'];
  return runTool('ffmpeg', [...input, '-filter_complex', filters.join(), ...output], { signal });
}

/** The loudest sample in each of `count` equal parts of `range`, from 0 to 1. */
export async function readPeaks(
  footage: Footage,
  { start, end, count, ...listening }: Range & Listening & { count: number },
  signal: AbortSignal,
): Promise<number[]> {
  const graph = monitorSound(footage, listening, {
    from: start,
    seconds: end - start,
    sampleRate: PEAK_SAMPLE_RATE,
  });
  const bytes = await runTool(
    'ffmpeg',
    [...inputFrom(footage, start), '-filter_complex', graph, '-map', '[sound]', '-f', 's16le', 'pipe:1'],
    { signal },
  );
  const peaks = Array.from({ length: count }, () => 0);
  for (let offset = 0; offset + 1 < bytes.length; offset += 2) {
    const part = Math.floor((offset / bytes.length) * count);
    peaks[part] = Math.max(peaks[part]!, Math.abs(bytes.readInt16LE(offset)) / FULL_SCALE);
  }
  return peaks;
}
