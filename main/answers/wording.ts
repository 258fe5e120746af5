import { stemmer } from 'stemmer';
import { termsOf } from '../library/terms.ts';
import { contentTerms } from '../search/words.ts';

/** What a text is about, whatever the inflection. */
export const stemsOf = (text: string): Set<string> =>
  new Set(contentTerms(text).map((term) => stemmer(term)));

/** How many of `wanted` are among `held`, from 0 to 1. */
export const shareHeld = (wanted: ReadonlySet<string>, held: ReadonlySet<string>): number =>
  wanted.size === 0 ? 0 : wanted.intersection(held).size / wanted.size;

/** How many of the longer text's words the other has, from 0 to 1. */
export function sharedWording(one: string, other: string): number {
  const [ours, theirs] = [stemsOf(one), stemsOf(other)];
  return Math.min(shareHeld(ours, theirs), shareHeld(theirs, ours));
}

const ENDS_IN_ABBREVIATION =
  /(^|[\s(])(Mrs?|Ms|Dr|St|Prof|Gov|Sen|Lt|Gen|Mt|vs|\p{Lu}|(?![ap]\.m)(\p{L}\.)+\p{L})\.$/u;

/** Whether a sentence ends with `text`, where `next` follows. */
export const endsSentence = (text: string, next: string): boolean =>
  /[.?!…。？！؟।]["'”’)」]*$/u.test(text) && !ENDS_IN_ABBREVIATION.test(text) && !/^\p{Ll}/u.test(next);

/** The sentences of a script. A line break ends one, unless the next line plainly goes on with it. */
export function sentencesIn(script: string): string[] {
  const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });
  return script.split(/(?:\r(?!\n)|\n)(?![ \t]*\p{Ll})/u).flatMap((paragraph) => {
    const sentences: string[] = [];
    for (const { segment } of segmenter.segment(
      paragraph.replace(/\s+/g, ' ').replace(/^ ?([-*•]|\d+[.)]) /, ''),
    )) {
      const goesOn = ENDS_IN_ABBREVIATION.test(sentences.at(-1) ?? '');
      sentences.push(`${goesOn ? sentences.pop() : ''} ${segment}`.trim());
    }
    return sentences.filter((sentence) => termsOf(sentence).length > 0);
  });
}
