import { RushesError } from '../base/errors.ts';
import type { CheckedSentence, ProgressWith, Verification } from './answer.ts';
import { citationsOf } from './citations.ts';
import { wordsAbout } from './exhibits.ts';
import type { Inquiry } from './inquiry.ts';
import { type Ruling, SUPPORT } from './judge.ts';
import { weighBySight } from './sights.ts';
import { sentencesIn, stemsOf } from './wording.ts';

const MOST_VIDEOS = 4;
const MOST_SENTENCE_CHARACTERS = 1000;
/** Footage that falls short by less than this is worth the user's look. */
const NEAR_MISS = 0.25;

async function videosFor(inquiry: Inquiry, sentence: string): Promise<number[]> {
  if (inquiry.assetIds.length <= MOST_VIDEOS) return inquiry.assetIds;
  const found = [
    ...(await inquiry.search(sentence, 'speech', { quick: true })),
    ...(await inquiry.searchScreen(sentence)),
  ].sort((a, b) => b.score - a.score);
  return [...new Set(found.map(({ assetId }) => assetId))].slice(0, MOST_VIDEOS);
}

async function check(inquiry: Inquiry, text: string): Promise<CheckedSentence> {
  const rulings = await weighBySight(inquiry, text);
  for (const assetId of await videosFor(inquiry, text)) {
    const ruling = await inquiry.judge.seek(text, wordsAbout(inquiry.video(assetId), stemsOf(text)));
    if (ruling) rulings.push(ruling);
  }
  rulings.sort((a, b) => b.support - a.support);
  const cite = (some: Ruling[]) => some.flatMap(({ exhibits }) => citationsOf(exhibits));
  const [best] = rulings;
  const support = best?.support ?? 0;
  const against = cite(rulings.filter(({ contradicted }) => contradicted));
  if (support >= SUPPORT.enough)
    return {
      text,
      verdict: 'supported',
      support,
      citations: cite(rulings.filter(({ fault }) => !fault)),
      against,
    };
  if (against.length > 0) return { text, verdict: 'contradicted', support, citations: [], against };
  const near = support >= SUPPORT.enough - NEAR_MISS ? best : undefined;
  return {
    text,
    verdict: 'silent',
    support,
    reason: near?.fault,
    citations: cite(near ? [near] : []),
    against,
  };
}

/** For each sentence of a script, whether the footage supports it, contradicts it or is silent. */
export async function verify(inquiry: Inquiry, script: string): Promise<Verification> {
  const texts = sentencesIn(script);
  if (texts.length === 0) throw new RushesError('invalid-input', 'There are no words to check.');
  const endless = texts.find(({ length }) => length > MOST_SENTENCE_CHARACTERS);
  if (endless) {
    throw new RushesError(
      'invalid-input',
      `The sentence that starts “${endless.slice(0, 40).toWellFormed()}” is over ${MOST_SENTENCE_CHARACTERS} characters. Break it up.`,
    );
  }
  const sentences: CheckedSentence[] = [];
  for (const text of texts) {
    const progress: ProgressWith<CheckedSentence> = {
      task: 'Checking sentences',
      done: sentences.length,
      total: texts.length,
      unit: 'seconds',
      ready: sentences,
    };
    if (texts.length > 1) inquiry.job.report(progress);
    sentences.push(await check(inquiry, text));
  }
  return {
    support: Math.min(...sentences.map(({ support }) => support)),
    sentences,
    notes: [...inquiry.notes],
  };
}
