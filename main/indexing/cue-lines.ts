import { isDeepStrictEqual } from 'node:util';
import type { Cue, Evidence, Word } from '../base/evidence.ts';
import type { Range } from '../time/ranges.ts';

/** A word with the space before it, or one character of a script that has no spaces. */
const WORD =
  /\s*(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\p{P}*|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+)/gu;

/** The words of `text`, with the range shared out among them by length. */
export function spreadWords(text: string, { start, end }: Range): Word[] {
  const spaced = ` ${text}`;
  const timeAt = (offset: number) =>
    Math.round((start + ((end - start) * offset) / spaced.length) * 1000) / 1000;
  return Array.from(spaced.matchAll(WORD), ({ 0: word, index }) => ({
    start: timeAt(index),
    end: timeAt(index + word.length),
    text: word,
  }));
}

export const lineOfCue = (cue: Cue): Evidence => ({ ...cue, words: spreadWords(cue.text, cue) });

export const hasEstimatedTimes = (line: Evidence): boolean =>
  isDeepStrictEqual(line.words, spreadWords(line.text!, line));
