import { setImmediate as breathe } from 'node:timers/promises';
import { dot } from '../../native-models/vectors.ts';
import { mean } from '../base/numbers.ts';
import { MATCH_SCORE } from '../search/hit.ts';
import type { Moment } from '../search/moment.ts';
import { contentTerms, isQuestion, subjectOf } from '../search/words.ts';
import { mergeRanges, overlapOf } from '../time/ranges.ts';
import { type Exhibit, wordless, wordsAbout } from './exhibits.ts';
import type { Inquiry } from './inquiry.ts';
import { shareHeld, stemsOf } from './wording.ts';

export interface Question {
  text: string;
  /** Who is asking, and why. */
  persona?: string;
}

/** What bears on a question. */
export interface Relevant {
  subject: string;
  /** The question asks for the gist, so what matters in the footage counts for more than what matches its words. */
  isOverview: boolean;
  /** Words, each with log odds that compare only with the others', and how far under the best those may be. Best first. */
  words: { exhibit: Exhibit; odds: number; margin?: number }[];
  /** Where the subject is seen or heard. */
  sensed: { exhibit: Exhibit; score: number }[];
}

const ASKS_FOR_GIST =
  /\b(summar(y|i[sz]e)|sum up|overview|recap|gist|(main|key) (facts|points|events|ideas|findings)|what happen(s|ed)|tell me about|what (do we|is) known?|what (is|are) (this|these|it|they)( \w+)? about)\b/i;
const FRAMING =
  /\b(please|give|write|brief(ly)?|short|here|th(is|ese|e) (footage|videos?|clips?|files?|recordings?|interviews?|rushes|events?|story))\b/gi;
const ASKS_IF_SEEN =
  /^\W*(is|are|was|were) there\b|^\W*(do|does|did|can|where (do|does|can)) (we|you|i|anyone) (see|hear)\b/i;

const PRONOUN = /\b(he|she|it|they|his|her|its|their|them)\b/i;

const MOST_VIDEOS = 12;
const MOST_SENSED = 6;
const MOST_RERANKED = 40;
const ODDS = { meaning: 5, around: 3, wording: 2.5, passage: 1.5, persona: 6, reranker: 0.25 };
/** How far under the best a sentence may be. */
const MARGIN = 4;
const STORY_SECONDS = 180;
/** What a sentence's cosine with the subject, and its share of the subject's words, must come to. */
const MENTION = { wording: 0.5, least: 0.6, leastIfForeign: 0.45 };
/** The reranker's logits for a sentence that answers a question, that at most shares its subject, and that does not. */
const LOGIT = { answers: 0, beside: -4, unrelated: -7 };
const AROUND_SENTENCES = 2;

function readQuestion(text: string) {
  const isOverview = ASKS_FOR_GIST.test(text);
  const subject = isOverview
    ? text
        .replace(ASKS_FOR_GIST, ' ')
        .replace(FRAMING, ' ')
        .replace(/^(\W|\b(what|are|is|were|the|an?|of|in|at|on|to|me|about|during)\b)+/i, '')
    : subjectOf(text).replace(ASKS_IF_SEEN, '');
  return { isOverview, subject: subject.replace(/[\s?.!]+$/, '').trim() };
}

async function sensedOf(inquiry: Inquiry, subject: string): Promise<Relevant['sensed']> {
  const sensed: Relevant['sensed'] = [];
  for (const channel of ['picture', 'sound'] as const) {
    const matches = (await inquiry.search(subject, channel)).filter(({ score }) => score >= MATCH_SCORE);
    for (const moment of matches.slice(0, MOST_SENSED))
      sensed.push({ exhibit: wordless(inquiry.video(moment.assetId), channel, moment), score: moment.score });
  }
  return sensed;
}

interface Scored {
  exhibit: Exhibit;
  odds: number;
  /** Its cosine with the subject. */
  likeness: number;
  /** It names the subject, in its words or in others. */
  mentions: boolean;
  /** The search's score for the passage that it is in. */
  passage: number;
}

async function scoreWords(
  inquiry: Inquiry,
  assetId: number,
  subject: string,
  found: Moment[],
): Promise<Scored[]> {
  const { judge } = inquiry;
  const [query, stems] = [await judge.meaningOf(subject), stemsOf(subject)];
  const exhibits = wordsAbout(inquiry.video(assetId), stems);
  const likenesses: number[] = [];
  for (const exhibit of exhibits) likenesses.push(dot(query, await judge.meaningOf(exhibit)));
  const passages = found.filter((moment) => moment.assetId === assetId);
  return exhibits.map((exhibit, n) => {
    const [likeness, wording] = [likenesses[n]!, shareHeld(stems, exhibit.stems)];
    const around = likenesses.slice(Math.max(0, n - AROUND_SENTENCES), n + AROUND_SENTENCES + 1);
    const passage = passages.find((range) => overlapOf(range, exhibit) > 0)?.score ?? 0;
    const odds =
      ODDS.meaning * likeness + ODDS.around * mean(around) + ODDS.wording * wording + ODDS.passage * passage;
    const mentions =
      likeness + MENTION.wording * wording >=
      (exhibit.english === exhibit.text ? MENTION.least : MENTION.leastIfForeign);
    return { exhibit, odds, likeness, mentions, passage };
  });
}

/** Adds the reranker's view to the odds, and returns its best logit. */
async function rerank({ models, job }: Inquiry, query: string, words: Scored[]): Promise<number | undefined> {
  const run = await models.openIfAvailable('reranker', job);
  const logits = new Map<Scored, number>();
  for (const word of words) {
    const { english, before } = word.exhibit;
    if (run && english)
      logits.set(
        word,
        await run({
          query,
          passage: PRONOUN.test(english) ? `${before?.english ?? ''} ${english}` : english,
        }),
      );
    await breathe(undefined, { signal: job.signal });
  }
  const best = Math.max(...logits.values());
  // It reads only English, so the others are left as near the best as a middling sentence is.
  for (const [word, logit] of logits) word.odds += ODDS.reranker * (logit - best + 4);
  return logits.size === words.length ? best : undefined;
}

const bestFirst = <Word extends { odds: number }>(words: Word[]) => words.sort((a, b) => b.odds - a.odds);

/** A story goes on without naming its subject again, so all that is near a mention belongs to it. */
function storiesIn(scored: Scored[], isNamed: boolean): Relevant['words'] {
  const stories = mergeRanges(
    scored
      .filter(({ mentions }) => mentions)
      .map(({ exhibit }) => ({ start: exhibit.start - STORY_SECONDS, end: exhibit.end + STORY_SECONDS })),
  );
  const isWhole =
    isNamed && stories.length === 0 && scored.every(({ exhibit }) => exhibit.start < STORY_SECONDS);
  return scored
    .filter(({ exhibit }) => isWhole || stories.some((story) => overlapOf(story, exhibit) > 0))
    .map(({ exhibit, likeness }) => ({ exhibit, odds: likeness }));
}

async function wordsFor(
  inquiry: Inquiry,
  text: string,
  subject: string,
  isOverview: boolean,
): Promise<Relevant['words']> {
  const found = [
    ...(await inquiry.search(isOverview ? subject : text, 'speech', { quick: isOverview })),
    ...(await inquiry.searchScreen(subject)),
  ].sort((a, b) => b.score - a.score);
  const readsAll = inquiry.assetIds.length <= MOST_VIDEOS;
  const assetIds = readsAll ? inquiry.assetIds : [...new Set(found.map(({ assetId }) => assetId))];
  const scored: Scored[][] = [];
  for (const assetId of assetIds.slice(0, MOST_VIDEOS))
    scored.push(await scoreWords(inquiry, assetId, subject, found));
  const isMentioned = scored.flat().some(({ mentions }) => mentions);
  if (isMentioned && assetIds.length > MOST_VIDEOS)
    inquiry.notes.add(
      `Only the ${MOST_VIDEOS} likeliest of ${assetIds.length} files were read. Name others to have them read.`,
    );
  if (isOverview)
    return isMentioned
      ? scored.flatMap((own) => storiesIn(own, readsAll && inquiry.within !== undefined))
      : [];

  const shortlist = bestFirst(scored.flat()).slice(0, MOST_RERANKED);
  if (shortlist.length === 0) return [];
  const isFound = found.some(({ score }) => score >= MATCH_SCORE);
  // Where the reranker cannot read, the search's word is taken.
  const logit = (await rerank(inquiry, subject, shortlist)) ?? (isFound ? Infinity : -Infinity);
  const isOfSubject = subjectOf(text) !== text || !isQuestion(text);
  if (logit < LOGIT.beside && !(isMentioned && (isOfSubject || logit >= LOGIT.unrelated))) return [];
  if (!isOfSubject && logit < LOGIT.answers)
    inquiry.notes.add('The footage may not answer this. What follows comes nearest.');
  // Of a subject, all that is said in its passages is wanted.
  return shortlist.map(({ exhibit, odds, passage }) => ({
    exhibit,
    odds,
    margin: isOfSubject && passage >= MATCH_SCORE / 2 ? 2 * MARGIN : MARGIN,
  }));
}

function everythingSaid(inquiry: Inquiry): Relevant['words'] {
  if (inquiry.assetIds.length <= MOST_VIDEOS)
    return inquiry.assetIds.flatMap((id) => inquiry.video(id).said.map((exhibit) => ({ exhibit, odds: 0 })));
  inquiry.notes.add(`Say what about, or name at most ${MOST_VIDEOS} files to have them summed up.`);
  return [];
}

export async function findRelevant(inquiry: Inquiry, { text, persona }: Question): Promise<Relevant> {
  const { subject, isOverview } = readQuestion(text);
  const hasSubject = contentTerms(subject).length > 0;
  let words: Relevant['words'] = [];
  if (hasSubject) words = await wordsFor(inquiry, text, subject, isOverview);
  else if (isOverview) words = everythingSaid(inquiry);

  if (persona) {
    const interest = await inquiry.judge.meaningOf(persona);
    for (const word of words)
      word.odds += ODDS.persona * dot(interest, await inquiry.judge.meaningOf(word.exhibit));
  }
  // What someone said about a thing is not answered by a picture of it.
  const isOfSight = hasSubject && subjectOf(text) === text;
  return {
    subject: hasSubject ? subject : text,
    isOverview,
    words: bestFirst(words).filter(({ odds, margin = Infinity }) => odds >= words[0]!.odds - margin),
    sensed: isOfSight ? await sensedOf(inquiry, subject) : [],
  };
}
