import type { LanguageModel } from '../../native-models/language/language-model.ts';
import { RushesError } from '../base/errors.ts';
import { reportBusy } from '../base/job.ts';
import { sum } from '../base/numbers.ts';
import { termsOf } from '../library/terms.ts';
import type { Answer } from './answer.ts';
import type { Inquiry } from './inquiry.ts';
import { quotedClaims, sensedClaims } from './quoted-claims.ts';
import { findRelevant, type Question, type Relevant } from './relevance.ts';
import { Report } from './report.ts';
import { Writer } from './writer.ts';
import { writeReport } from './written-report.ts';

/** A report stops growing at this many words. Further sentences are read only as sources for what it has. */
const REPORT_WORDS = { question: 220, overview: 320 };
const SENTENCES_READ = { question: 24, overview: 48 };

async function quoteReport({ judge, job }: Inquiry, relevant: Relevant) {
  reportBusy(job, 'Merging statements');
  const kind = relevant.isOverview ? 'overview' : 'question';
  const report = new Report(judge);
  for (const claim of quotedClaims(relevant, SENTENCES_READ[kind])) {
    const words = sum(report.facts.map(({ text }) => termsOf(text).length));
    await report.add(claim, words >= REPORT_WORDS[kind]);
  }
  return { report, dropped: [] };
}

/** A short report on a question, in which every statement has been checked against the footage that it cites. */
export async function ask(inquiry: Inquiry, question: Question, model?: LanguageModel): Promise<Answer> {
  if (termsOf(question.text).length === 0)
    throw new RushesError('invalid-input', 'The question has no words.');
  reportBusy(inquiry.job, 'Finding footage');
  const relevant = await findRelevant(inquiry, question);
  const { report, dropped } = model
    ? await writeReport(inquiry, new Writer(model, question, inquiry.job), relevant)
    : await quoteReport(inquiry, relevant);
  await report.corroborate(
    relevant.words.map(({ exhibit }) => exhibit),
    relevant.subject,
  );
  for (const claim of sensedClaims(relevant)) {
    const isDescribed = model?.seesPictures && claim.exhibits[0]!.channel === 'picture';
    if (!isDescribed) await report.add(claim);
  }
  return {
    question: question.text,
    persona: question.persona,
    within: inquiry.within,
    model: model?.name,
    statements: report.statements(),
    dropped,
    notes: [...inquiry.notes],
  };
}
