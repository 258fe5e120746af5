import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { MediaInfo } from '../../../main/base/media-info.ts';
import { openLibrary } from '../../../main/library/library.ts';
import { findPhrase } from '../../../main/search/said-words.ts';
import { VectorIndex } from '../../../main/search/vectors/vector-index.ts';
import { scratchFolders } from '../../support/scratch.ts';

const scratch = scratchFolders();

/** The seconds at which `phrase` starts, in a recording of these lines with one word a second. */
function startsOf(phrase: string, lines: string[]): number[] {
  using library = openLibrary(scratch());
  let time = 0;
  const evidence = lines.map((text) => {
    const words = text.split(/(?= )/).map((word) => ({ text: word, start: time, end: ++time }));
    return { text, words, start: words[0]!.start, end: time, vector: Int8Array.of(1, 0, 0, 0) };
  });
  const assetId = library.assets.create('talk', { duration: time } as MediaInfo);
  library.analyses.append(library.analyses.begin(assetId, 'speech', '1').id, { reached: time, evidence });
  const hits = findPhrase(library, new VectorIndex(library, 'speech').select(undefined), phrase);
  return hits.map(({ start }) => start).sort((a, b) => a - b);
}

test('a phrase is found among thousands of lines that have its words in another order', () => {
  const others = Array<string>(6000).fill('in short the end');
  const lines = [...others, 'and in the end', 'so in', 'the end came'];
  expect(startsOf('in the end', lines)).toEqual([24_001, 24_005]);
});

test('a phrase is found wherever it is said, however the lines break it', async () => {
  const word = fc.constantFrom('we', 'go', 'on');
  const said = fc.array(fc.array(word, { minLength: 3, maxLength: 6 }), {
    minLength: 1,
    maxLength: 900,
    size: 'max',
  });
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 7 }), said, (phrase, lines) => {
      const all = lines.flat();
      const expected = [...all.keys()].filter((at) => phrase.every((term, n) => all[at + n] === term));
      expect(
        startsOf(
          phrase.join(' '),
          lines.map((line) => line.join(' ')),
        ),
      ).toEqual(expected);
    }),
    { seed: 1, numRuns: 15 },
  );
});
