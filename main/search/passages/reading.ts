import { setImmediate as breathe } from 'node:timers/promises';
import type { Models } from '../../../native-models/models.ts';
import type { Job } from '../../base/job.ts';
import type { Line } from './discourse.ts';
import { asWritten, isEnglish } from './english.ts';
import { type Candidate, estimatedLogit } from './recordings.ts';

/** About two thirds of what the reader can take at once. */
const TERMS_FOR_READER = 240;
const TERMS_A_NAME = 2;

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
  for (const candidate of inEnglish(candidates)) {
    const run = await models.openIfAvailable('reranker', job);
    if (!run) return;
    const { window, recording } = candidate;
    const passage = asWritten(window.lines, (speaker) => recording.named.includes(speaker)).join(' ');
    candidate.logit = await run({ query, passage });
    // The model blocks this process, so a newer query is let in between runs.
    await breathe(undefined, { signal: job.signal });
  }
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
