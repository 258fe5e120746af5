import pMap from 'p-map';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import type { Line } from './discourse.ts';
import { asWritten, isEnglish } from './english.ts';
import { type Candidate, estimatedLogit } from './recordings.ts';

/** About two thirds of what the reader can take at once. */
const TERMS_FOR_READER = 240;
const TERMS_A_NAME = 2;
/** Enough to leave no lane idle, and few enough that a newer query does not wait behind them. */
const READ_AT_ONCE = 4;

/** Another language shares no words with the query, and is no worse an answer for that. */
export function allowForLanguage(candidate: Candidate): void {
  if (isEnglish(candidate.window.lines)) return;
  candidate.wording = Math.max(candidate.wording, 1.5 * (candidate.meaning - 0.3));
  candidate.logit = estimatedLogit(candidate.meaning, candidate.wording);
}

const inEnglish = (candidates: Candidate[]) => candidates.filter(({ window }) => isEnglish(window.lines));

/** Puts the reranker's logits in place of the estimates. */
export async function rerank(
  query: string,
  candidates: Candidate[],
  models: Models,
  job: Job,
): Promise<void> {
  const english = inEnglish(candidates);
  const run = english.length > 0 && (await models.openIfAvailable('reranker', job));
  if (!run) return;
  const read = async (candidate: Candidate) => {
    const { window, recording } = candidate;
    const passage = asWritten(window.lines, (speaker) => recording.named.includes(speaker)).join(' ');
    candidate.logit = await run({ query, passage });
  };
  await pMap(english, read, { concurrency: READ_AT_ONCE, signal: job.signal });
}

/** Has the reader go through the best windows in one run, and keeps its odds in their recordings' `answers`. */
export async function findAnswers(
  question: string,
  candidates: Candidate[],
  models: Models,
  job: Job,
): Promise<void> {
  const chosen = new Map<Line, Candidate['recording']>();
  let room = TERMS_FOR_READER;
  for (const { window, recording } of inEnglish(candidates).sort((a, b) => b.logit - a.logit)) {
    if (room <= 0) break;
    for (const line of window.lines.filter((own) => !chosen.has(own))) {
      chosen.set(line, recording);
      room -= line.length + (line.speaker ? TERMS_A_NAME : 0);
    }
  }
  const read = chosen.size > 0 && (await models.openIfAvailable('reader', job));
  if (!read) return;
  const lines = [...Map.groupBy(chosen.keys(), (line) => chosen.get(line)).values()].flatMap((own) =>
    own.sort((a, b) => a.index - b.index),
  );
  for (const [n, odds] of (await read({ question, lines: asWritten(lines, () => true) })).entries())
    chosen.get(lines[n]!)!.answers.set(lines[n]!, odds);
}
