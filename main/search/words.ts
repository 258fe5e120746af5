import { termsOf } from '../library/terms.ts';

const COMMON_WORDS = new Set(
  `a about after all also am an and any are as at be been before being but by can could did do does doing for from
  get got had has have he her him his how i if im in into is it its just me my of on onto or our out she should so
  some than that the their them then there these they this those to up us was we were what when where which while
  who whom why will with would you your`.split(/\s+/),
);

export const isCommonWord = (term: string): boolean => COMMON_WORDS.has(term);

/** The distinct terms that say what a text is about. */
export const contentTerms = (text: string): string[] =>
  [...new Set(termsOf(text))].filter((term) => !isCommonWord(term));

export const isQuestion = (text: string): boolean =>
  /[?？]\s*$|^\s*(how|what|why|where|when|who|which|can|could|does|do|did|is|are|should)\b/i.test(text);

/** Whoever spoke, and the verb, come before the subject in "what did she say about the harbour?". */
const LEADS_TO_SUBJECT =
  /^.{0,80}?\b(?:sa(?:y|ys|id)|(?:talk|speak|think|discuss|summar)\w*|spoke|thought|opinions?|views?)\s+(?:about|of|on)\s+(?=\S)/i;

/** What a query asks about, without the words that only say that it was talked of. */
export const subjectOf = (text: string): string => text.replace(LEADS_TO_SUBJECT, '');
