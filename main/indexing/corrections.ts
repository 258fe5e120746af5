import type { Evidence, Word } from '../base/evidence.ts';
import { middleOf, type Range, spanOf } from '../time/ranges.ts';
import { spreadWords } from './cue-lines.ts';
import { lineOfWords } from './line-of-words.ts';

export function isCentredIn(item: Range, { start, end }: Range): boolean {
  const middle = middleOf(item);
  return middle >= start && middle <= end;
}

/** The line with other words. Those at either end that are as they were keep their times. */
export function reworded(
  { start, end, speaker, language, words: old = [] }: Evidence,
  typed: string,
): Evidence {
  const text = typed.replace(/\s+/g, ' ').trim();
  const fresh = spreadWords(text, { start, end });
  const isSame = (n: number) => old.at(n)!.text.trim() === fresh.at(n)!.text.trim();
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(head)) head++;
  while (head + tail < most && isSame(-1 - tail)) tail++;
  // A word that is only put in shares the time of its neighbour.
  if (head + tail === old.length && fresh.length > old.length)
    [head, tail] = head > 0 ? [head - 1, tail] : [0, Math.max(0, tail - 1)];

  const replaced = old.slice(head, old.length - tail);
  const changed = fresh.slice(head, fresh.length - tail).map((word) => word.text);
  const spread = spreadWords(
    changed.join('').trim(),
    replaced.length > 0 ? spanOf(replaced) : { start, end },
  );
  const times = [...old.slice(0, head), ...spread, ...old.slice(old.length - tail)];
  return {
    start,
    end,
    text,
    speaker,
    language,
    words: fresh.map((word, n) => ({ ...times[n]!, text: word.text })),
  };
}

function without(line: Evidence, correction: Evidence): Evidence[] {
  const isOtherVoice = line.speaker && correction.speaker && line.speaker !== correction.speaker;
  if (isOtherVoice || line.end <= correction.start || line.start >= correction.end) return [line];
  const kept = line.words!.filter((word) => !isCentredIn(word, correction));
  if (kept.length === line.words!.length) return [line];
  const sides: Word[][] = [...Map.groupBy(kept, (word) => word.start < correction.start).values()];
  return sides.map((words) => ({ ...line, ...lineOfWords(words) }));
}

/** The lines without the words that corrections replace. A new transcript may part its lines in other places. */
export const withoutCorrected = (lines: Evidence[], corrections: Evidence[]): Evidence[] =>
  corrections.reduce((left, correction) => left.flatMap((line) => without(line, correction)), lines);

/** What the corrections say, where a later one overrules an earlier. */
export const correctedLines = (corrections: Evidence[]): Evidence[] =>
  corrections.flatMap((line, n) => (line.text ? withoutCorrected([line], corrections.slice(n + 1)) : []));
