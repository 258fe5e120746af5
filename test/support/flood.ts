import { join } from 'node:path';
import { ffmpeg } from './ffmpeg.ts';
import { put, subRip } from './library.ts';

const LINE_SECONDS = 5;

/** What is said in each recording. Two agree on the bridge, and disagree on the homes. */
export const FLOOD = {
  farmer: [
    'Good morning, thanks for coming.',
    'The river burst its banks on Friday night,',
    'and the flood reached the top of my barn.',
    'The flood destroyed 40 homes in Millbrook.',
    'The stone bridge was closed after the flood.',
    'Nobody was hurt in the flood.',
  ],
  mayor: [
    'After the flood, the stone bridge was closed.',
    'The flood destroyed 65 homes in Millbrook.',
    'Repairs after the flood will cost two million pounds.',
    'The school reopens for its pupils on Monday, now that the flood has gone.',
  ],
  baker: ['Sourdough needs a long, cool rise.', 'I bake the loaves in a very hot oven for half an hour.'],
};

/** A silent recording with a subtitle for each line, one every `LINE_SECONDS`. */
export function recording(folder: string, name: string, lines: string[]): string {
  const cues = lines.map<[number, number, string]>((text, n) => [
    n * LINE_SECONDS,
    (n + 1) * LINE_SECONDS - 1,
    text,
  ]);
  put(join(folder, `${name}.srt`), subRip(...cues));
  const path = join(folder, `${name}.flac`);
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    'anullsrc=r=8000:cl=mono',
    '-t',
    lines.length * LINE_SECONDS,
    '-metadata',
    `comment=${name}`,
    path,
  );
  return path;
}

export const floodRecordings = (folder: string) => ({
  farmer: recording(folder, 'farmer', FLOOD.farmer),
  mayor: recording(folder, 'mayor', FLOOD.mayor),
  baker: recording(folder, 'baker', FLOOD.baker),
});
