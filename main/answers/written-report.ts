import { dot } from '../../native-models/vectors.ts';
import { attempt, unwrap } from '../base/errors.ts';
import type { Dropped, ProgressWith, Statement } from './answer.ts';
import { type Chunk, chunksOf } from './chunks.ts';
import { Critic } from './critic.ts';
import type { Inquiry } from './inquiry.ts';
import { addsParticulars, numbersBeyond } from './particulars.ts';
import { quotedClaims } from './quoted-claims.ts';
import type { Relevant } from './relevance.ts';
import { type Fact, Report } from './report.ts';
import { keyframesOf } from './sights.ts';
import type { Item, Writer } from './writer.ts';

const MOST_CHUNKS = 12;
const KEYFRAMES = { most: 4, tokensFor: 2000 };
/** The least cosine of a translation with its original. */
const FAITHFUL = 0.7;
const QUOTED_IN_ITS_PLACE = 3;
const RELEVANCE_ODDS = 4;

async function itemsOf(inquiry: Inquiry, writer: Writer, chunk: Chunk, subject: string): Promise<Item[]> {
  const { judge } = inquiry;
  const foreign = chunk.words.filter(({ english, channel }) => english === undefined && channel === 'speech');
  for (const [n, english] of (await writer.translate(foreign.map(({ text }) => text))).entries()) {
    // Claims are checked against the translation, so it must first pass a check itself.
    if (english && dot(await judge.meaningOf(english), await judge.meaningOf(foreign[n]!)) >= FAITHFUL) {
      const changesDigits =
        /\d/.test(english) &&
        /\d/.test(foreign[n]!.text) &&
        numbersBeyond(english, foreign[n]!.text).length > 0;
      if (!changesDigits) foreign[n]!.english = english;
    }
  }
  const { seesPictures, contextTokens } = writer.model;
  const count = Math.min(KEYFRAMES.most, Math.floor(contextTokens / KEYFRAMES.tokensFor));
  const keyframes =
    seesPictures && count > 0 ? await keyframesOf(inquiry, chunk.video, chunk, subject, count) : [];
  return [...chunk.words.map((exhibit) => ({ exhibit })), ...keyframes].sort(
    (a, b) => a.exhibit.start - b.exhibit.start,
  );
}

/** Words a fact of several claims anew, unless the new words say more or less than they did. */
async function reword({ judge }: Inquiry, writer: Writer, fact: Fact): Promise<void> {
  const texts = [...new Set(fact.claims.map(({ text }) => text))];
  const merged = texts.length > 1 && (await writer.merge(texts));
  if (!merged || addsParticulars(merged, texts.join(' ')) || addsParticulars(fact.text, merged)) return;
  if (((await judge.entailment(texts.join(' '), merged))?.entails ?? 0) >= 0.5) fact.text = merged;
}

/** Has the language model read the relevant footage, and keeps what the critic lets through. */
export async function writeReport(inquiry: Inquiry, writer: Writer, relevant: Relevant) {
  const { judge, job, notes } = inquiry;
  const report = new Report(
    judge,
    async (one, other) => (await writer.adjudge(one, other))?.contradict ?? false,
  );
  const dropped: Dropped[] = [];
  const all = chunksOf(relevant, writer.model.seesPictures);
  const chunks = all.slice(0, MOST_CHUNKS);
  if (all.length > chunks.length)
    notes.add(`Only the ${MOST_CHUNKS} most relevant of ${all.length} passages were read.`);
  const tell = (task: string, done: number, item?: string) => {
    const progress: ProgressWith<Statement> = {
      task,
      item,
      done,
      total: chunks.length,
      unit: 'seconds',
      ready: report.statements(),
    };
    job.report(progress);
  };

  const subject = await judge.meaningOf(relevant.subject);
  const importanceOf = async (text: string) => RELEVANCE_ODDS * dot(subject, await judge.meaningOf(text));
  for (const [done, chunk] of chunks.entries()) {
    const { file } = chunk.video;
    tell('Reading footage', done, file);
    for (const items of writer.inReadableParts(await itemsOf(inquiry, writer, chunk, relevant.subject))) {
      const drafts = await attempt(() => writer.draft(items));
      if (!drafts.ok && drafts.error.code === 'bad-reply') {
        notes.add(`${drafts.error.message} The footage's own sentences stand in.`);
        const words = relevant.words.filter(({ exhibit }) => items.some((item) => item.exhibit === exhibit));
        for (const claim of quotedClaims({ ...relevant, words }, QUOTED_IN_ITS_PLACE))
          await report.add({ ...claim, importance: await importanceOf(claim.text) });
        continue;
      }
      tell('Checking claims', done, file);
      for (const { text, fault, exhibits, support } of await new Critic(inquiry, writer, items).review(
        unwrap(drafts),
      )) {
        if (fault) dropped.push({ text, file, reason: fault });
        else
          await report.add({
            text,
            exhibits,
            support,
            inEnglish: true,
            importance: await importanceOf(text),
          });
      }
    }
  }
  tell('Merging statements', chunks.length);
  for (const fact of report.facts) await reword(inquiry, writer, fact);
  return { report, dropped };
}
