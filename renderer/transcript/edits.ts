import { framesOf } from '../../main/time/frames.ts';
import { spanOf } from '../../main/time/ranges.ts';
import { rateOf } from '../../main/time/timecode.ts';
import { queries } from '../app/queries.ts';
import { call } from '../bridge/calls.ts';
import { makeMarksExact } from '../player/exact-marks.ts';
import { setMarks, usePlayer } from '../player/player.ts';
import type { Source } from '../player/source.ts';
import { searchAgain } from '../search/search.ts';
import type { ScriptWord, Transcript } from './script.ts';

export const transcriptKey = (assetId: number) => ['library', 'transcript', assetId];

/** Marks the words in the player. A clip made of them is noted with what they say. */
export function markWords(
  { assetId, media }: Source,
  words: ScriptWord[],
  { dragging }: { dragging: boolean },
): void {
  const range = spanOf(words);
  const note = words
    .map(({ text }) => text)
    .join('')
    .trim();
  usePlayer.setState({ note });
  setMarks(framesOf(range, rateOf(media)), { dragging });
  if (dragging || !words.some(({ line }) => line.estimated)) return;
  makeMarksExact(async (signal) => {
    const exact = await call('exactWords', { file: assetId, ...range }, { signal });
    return exact.words.length > 0 ? spanOf(exact.words) : range;
  });
}

export async function correctWord(
  { assetId }: Source,
  { line, place }: ScriptWord,
  typed: string,
): Promise<void> {
  const words = line.words!.map((word, index) =>
    index === place ? { ...word, text: word.text.replace(/\S.*/s, () => typed) } : word,
  );
  const text = words
    .map((word) => word.text)
    .join('')
    .trim();
  // Shown at once, since the line's new meaning has to be worked out before it is saved.
  queries.setQueryData<Transcript>(
    transcriptKey(assetId),
    (old) =>
      old && {
        ...old,
        lines: old.lines.map((other) => (other.id === line.id ? { ...other, words } : other)),
      },
  );
  try {
    await call('correctTranscript', { file: assetId, line: line.id, text });
    searchAgain();
  } finally {
    await queries.invalidateQueries({ queryKey: transcriptKey(assetId) });
  }
}
