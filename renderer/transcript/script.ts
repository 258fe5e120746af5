import type { ResultOf } from '../../main/api/commands.ts';
import type { Word } from '../../main/base/evidence.ts';
import type { Range } from '../../main/time/ranges.ts';

/** Lines closer together than this run on in one paragraph, until it has this many words. */
const PAUSE_SECONDS = 1.5;
const PARAGRAPH_WORDS = 45;

/** A run of words, by their numbers in the whole transcript. */
export interface Paragraph {
  first: number;
  endExclusive: number;
  /** Set where the speaker changes. */
  speaker?: string;
}

export type Transcript = ResultOf<'transcript'>;

export interface ScriptWord extends Word {
  line: Transcript['lines'][number];
  /** Its number within the line. */
  place: number;
}

export interface Script {
  state: Transcript['state'];
  words: ScriptWord[];
  paragraphs: Paragraph[];
}

export function scriptOf({ lines, state }: Transcript): Script {
  const words: ScriptWord[] = [];
  const paragraphs: Paragraph[] = [];
  for (const [index, line] of lines.entries()) {
    if (!line.words?.length) continue;
    const [before, open] = [lines[index - 1], paragraphs.at(-1)];
    const sameSpeaker = before?.speaker === line.speaker;
    const runsOn =
      open &&
      sameSpeaker &&
      line.start - before!.end < PAUSE_SECONDS &&
      words.length - open.first < PARAGRAPH_WORDS;
    if (!runsOn)
      paragraphs.push({
        first: words.length,
        endExclusive: 0,
        speaker: sameSpeaker ? undefined : line.speaker,
      });
    // A line's first word has no space before it, which it needs here unless its script has none.
    const spaced = line.words.length === 1 || line.words.some(({ text }) => text.startsWith(' '));
    words.push(
      ...line.words.map((word, place) => ({
        ...word,
        line,
        place,
        text: place === 0 && spaced ? ` ${word.text.trimStart()}` : word.text,
      })),
    );
    paragraphs.at(-1)!.endExclusive = words.length;
  }
  return { state, words, paragraphs };
}

/** How many of `items` come before the first for which `isBefore` is false. */
export function countBefore<Item>(items: Item[], isBefore: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The numbers of the first word whose middle lies in `range`, and of the one after the last. */
export const wordsWithin = (words: Word[], { start, end }: Range): [number, number] => [
  countBefore(words, (word) => (word.start + word.end) / 2 < start),
  countBefore(words, (word) => (word.start + word.end) / 2 < end),
];
