import { resolve } from 'node:path';
import { put, subRip } from './library.ts';

/** Each line starts this long after the one before. */
export const LINE_SECONDS = 4;

/** The recordings in test/fixtures/screenplay: each line's Flite voice, and its words. */
const CONVERSATIONS = {
  interview: [
    ['slt', 'The harbour was full of fishing boats that morning.'],
    ['rms', 'I think the harbour should be closed to all boats.'],
    ['slt', 'My grandmother baked fresh bread every single day.'],
    ['rms', 'We planted seven apple trees behind the school.'],
  ],
  walk: [
    ['awb', 'The path over the mountain is steep and narrow.'],
    ['slt', 'We watched the storm from the top of the lighthouse.'],
    ['awb', 'Nobody had remembered to bring a map with them.'],
  ],
} as const;
type Name = keyof typeof CONVERSATIONS;

export const conversationPath = (name: Name): string =>
  resolve(import.meta.dirname, '../fixtures/screenplay', `${name}.opus`);

/** Writes its words as subtitles that say nothing of who speaks. */
export const putSubtitles = (name: Name, path: string): string =>
  put(
    path,
    subRip(
      ...CONVERSATIONS[name].map(([, text], n): [number, number, string] => [
        n * LINE_SECONDS,
        n * LINE_SECONDS + 3.2,
        text,
      ]),
    ),
  );
