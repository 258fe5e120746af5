import { contentTerms, isQuestion, subjectOf } from '../words.ts';

/** What a query is after, which settles how long its answer is and what marks it. */
export type Intent =
  /** A fact, or how to do something. */
  | 'fact'
  /** A motive, a feeling or an event. */
  | 'story'
  /** All the talk about something. */
  | 'subject';

export interface Question {
  text: string;
  /** The text without words that only say that something was talked of. */
  subject: string;
  /** The terms that the answer may hold. */
  terms: string[];
  isAsked: boolean;
  intent: Intent;
}

const OF_TALK = /^(discus|summar|talk|mention|think|opinion|conclu|deci[ds])/;
const WANTS_ALL = /\b(discuss|summar)/i;
const OF_OTHERS =
  /^why\b|\b(did|didn['’]t|was|were|will|would|had|he|she|they|him|his|her|their|feels?|felt|happens?|happened)\b/i;
const OF_ONESELF = /\b(i|my)\b/i;

export function readQuestion(text: string): Question {
  const [subject, isAsked] = [subjectOf(text), isQuestion(text)];
  const terms = contentTerms(subject);
  const telling = terms.filter((term) => !OF_TALK.test(term));
  let intent: Intent = OF_OTHERS.test(text) && !OF_ONESELF.test(text) ? 'story' : 'fact';
  if (!isAsked || subject !== text || WANTS_ALL.test(text)) intent = 'subject';
  return { text, subject, terms: telling.length > 0 ? telling : terms, isAsked, intent };
}
