import { sum } from '../base/numbers.ts';
import { mergeRanges, overlapOf, type Range, totalLength } from '../time/ranges.ts';
import type { Answers, Question } from './vue-tr-files.ts';

/** Areas under the curves, in percent. One is null when no query counts towards it. */
export interface Areas {
  queries: number;
  precision: number | null;
  recall: number | null;
  iou: number | null;
}

export interface Scores {
  overall: Areas;
  duration: Record<string, Areas>;
  format: Record<string, Areas>;
  modality: Record<string, Areas>;
  /** Queries of the ground truth with no prediction, which are left out of every figure. */
  missing: number;
  /** Queries wrongly answered with nothing, which are left out of precision. */
  empty: number;
}

interface QueryScore {
  question: Question;
  precision?: number;
  recall?: number;
  iou: number;
}

export const toWholeSeconds = ({ start, end }: Range): Range => ({
  start: Math.floor(start),
  end: Math.ceil(end),
});

/** The overlap found in one pass over both lists, which is all of it if each is in order and apart. */
function overlapInOrder(truth: readonly Range[], answer: readonly Range[]): number {
  let overlap = 0;
  for (let t = 0, a = 0; t < truth.length && a < answer.length;) {
    overlap += overlapOf(truth[t]!, answer[a]!);
    if (truth[t]!.end < answer[a]!.end) t++;
    else a++;
  }
  return overlap;
}

function iouOf(truth: readonly Range[], answer: readonly Range[]): number {
  if (truth.length === 0) return answer.length === 0 ? 1 : 0;
  const joined = mergeRanges(answer).filter(({ start, end }) => start <= end);
  const overlap = overlapInOrder(truth, joined);
  return overlap > 0 ? Math.min(1, overlap / (totalLength(joined) + totalLength(truth) - overlap)) : 0;
}

/** Unlike IoU, precision and recall take the answer unsorted and unjoined. The published figures depend on that. */
function scoreQuery(question: Question, given: readonly Range[]): QueryScore {
  const answer = given.map(toWholeSeconds);
  const upright = answer.map(({ start, end }) => ({
    start: Math.min(start, end),
    end: Math.max(start, end),
  }));
  const overlap = overlapInOrder(question.gt, upright);
  const [trueLength, answerLength] = [totalLength(question.gt), totalLength(upright)];
  return {
    question,
    precision: answerLength > 0 ? overlap / answerLength : trueLength === 0 ? 1 : undefined,
    recall: trueLength > 0 ? overlap / trueLength : undefined,
    iou: iouOf(question.gt, answer),
  };
}

/** Multiplied, as the benchmark does: dividing by 100 differs in the last bit, which decides ties. */
const THRESHOLDS = Array.from({ length: 101 }, (_, n) => n * 0.01);

function areaOf(
  values: (number | undefined)[],
  passes: (value: number, threshold: number) => boolean,
): number | null {
  const counted = values.filter((value) => value !== undefined);
  if (counted.length === 0) return null;
  const curve = THRESHOLDS.map((threshold) => counted.filter((value) => passes(value, threshold)).length);
  return (sum(curve) - (curve[0]! + curve.at(-1)!) / 2) / counted.length;
}

const reaches = (value: number, threshold: number) => value >= threshold;
const exceeds = (value: number, threshold: number) => value > threshold;

const areasOf = (scores: readonly QueryScore[]): Areas => ({
  queries: scores.length,
  precision: areaOf(
    scores.map(({ precision }) => precision),
    reaches,
  ),
  recall: areaOf(
    scores.map(({ recall }) => recall),
    reaches,
  ),
  iou: areaOf(
    scores.map(({ iou }) => iou),
    exceeds,
  ),
});

/** The benchmark's classes of video, each with the length in seconds that it stays under. */
const DURATIONS = { 'ultra-short': 60, short: 600, medium: 1800, long: 3600, 'ultra-long': Infinity };

const durationClassOf = ({ duration_category, duration }: Question) =>
  duration_category || Object.entries(DURATIONS).find(([, limit]) => (duration ?? NaN) < limit)?.[0];

/** The classes in `first` come in that order, and any others in that of the alphabet. */
function slicesOf(
  scores: QueryScore[],
  classOf: (question: Question) => string | null | undefined,
  first: string[] = [],
) {
  const groups = Map.groupBy(scores, ({ question }) => classOf(question) ?? '');
  const names = [...new Set([...first, ...[...groups.keys()].sort()])].filter(
    (name) => name && groups.has(name),
  );
  return Object.fromEntries(names.map((name) => [name, areasOf(groups.get(name)!)]));
}

/** Scores by the rules of the VUE-TR benchmark, which docs/evaluation.md sets out. */
export function scoreAnswers(questions: readonly Question[], answers: Answers): Scores {
  const scores = questions.flatMap((question) => {
    const answer = answers.get(String(question.query_id));
    return answer ? scoreQuery(question, answer) : [];
  });
  return {
    overall: areasOf(scores),
    duration: slicesOf(scores, durationClassOf, Object.keys(DURATIONS)),
    format: slicesOf(scores, (question) => question.query_format),
    modality: slicesOf(scores, (question) => question.query_modality),
    missing: questions.length - scores.length,
    empty: scores.filter(({ precision }) => precision === undefined).length,
  };
}
