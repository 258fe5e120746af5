import { keyOf } from '../../library/name-terms.ts';

/** A word of a query, as typed, with its offsets in the query. */
export interface QueryWord {
  text: string;
  /** As words are compared. Empty within quotation marks, where a word asks for itself and is no clue. */
  key: string;
  from: number;
  to: number;
}

/** A run of a query's words, by their numbers, that is true of some files. */
export interface Clue {
  kind: 'name' | 'place' | 'date';
  first: number;
  /** Included. */
  last: number;
  assetIds: readonly number[];
  /** The words can hardly mean anything else. */
  certain: boolean;
}

export function wordsOf(query: string): QueryWord[] {
  const found = query.matchAll(/["“„«][^"“”»]*["“”»]|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’][\p{L}\p{M}]+)*/gu);
  return [...found].map(({ 0: text, index }) => ({
    text,
    key: /^["“„«]/.test(text) ? '' : keyOf(text),
    from: index,
    to: index + text.length,
  }));
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that put what follows in a place or a time. */
const PREPOSITIONS = wordSet('in at on from near around during of');
/** Words that only join a clue to the query, and go when it does. */
const JOINING_WORDS = wordSet('the and or shot filmed recorded taken');
/** Words that ask for footage, and say nothing of what is in it. */
const ASKING_WORDS = wordSet(`
  a an all any my our me show find everything anything footage clip clips video videos shots file files
  to for with by is are was were it its this that`);

const joins = ({ key }: QueryWord) => PREPOSITIONS.has(key) || JOINING_WORDS.has(key);

export const isMeaningful = (word: QueryWord): boolean => !joins(word) && !ASKING_WORDS.has(word.key);

/** Whether the word's capital is a choice: it does not start the query, and other words lack one. */
export const isCapitalised = (words: readonly QueryWord[], at: number): boolean =>
  at > 0 && /^\p{Lu}/u.test(words[at]!.text) && words.some(({ text }) => /^\p{Ll}/u.test(text));

export function followsPreposition(words: readonly QueryWord[], at: number): boolean {
  return PREPOSITIONS.has(words[at - 1]?.key ?? '');
}

/** Which words the clues take up, with the small words that lead up to each. */
export function wordsTakenBy(words: readonly QueryWord[], clues: readonly Clue[]): Set<number> {
  const taken = new Set<number>();
  for (const { first, last } of clues) {
    for (let at = first; at <= last; at++) taken.add(at);
    // "Shot in Lisbon" only leads up to the place, but a "wide shot in Lisbon" is a kind of shot.
    const leads = (at: number) =>
      joins(words[at]!) && !(words[at]!.key === 'shot' && at > 0 && isMeaningful(words[at - 1]!));
    for (let at = first - 1; at >= 0 && leads(at); at--) taken.add(at);
  }
  return taken;
}

/** The query without the words in `taken`. Empty if nothing is left to look for. */
export function restOf(query: string, words: readonly QueryWord[], taken: ReadonlySet<number>): string {
  if (words.every((word, at) => taken.has(at) || !isMeaningful(word))) return '';
  return words
    .map((word, at) => (taken.has(at) ? '' : query.slice(word.from, words[at + 1]?.from)))
    .join('')
    .replace(/[\s,;:(–—-]+$/, '');
}
