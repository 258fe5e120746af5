import type { Runner } from '../../native-models/models.ts';
import { sum } from '../base/numbers.ts';
import type { Demonstration } from './demonstration.ts';
import { nearestOf } from './step-match.ts';
import { stemsOf } from './vocabulary.ts';
import { WordMatch } from './word-match.ts';

const ASKING = /^\s*how (do|can|would|should) (i|you|we)\s+|^\s*how to\s+|\?\s*$/gi;
/** Only so many steps have their own text read for meaning, which takes a model's time. */
const CANDIDATES = 24;
const WORTH_OF_WORDS = 0.5;
const LEAST_SCORE = 0.55;
/** A word that no tutorial has is as telling as the rarest that one has. */
const UNKNOWN_WEIGHT = 1;

/** The steps that best answer "How do I…?", best first. There are none if no tutorial shows it. */
export async function findSteps(question: string, pool: Demonstration[], embed: Runner<'sentence'>) {
  const wanted = question.replace(ASKING, '') || question;
  const [meaning] = await embed([wanted]);
  const steps = pool.flatMap((demo) => demo.contents.map((content, index) => ({ demo, index, ...content })));
  const words = new WordMatch(steps.map(({ stems }) => stems));
  const stems = [...stemsOf(wanted)];
  const whole = sum(stems.map((stem) => words.weightOf(stem) || UNKNOWN_WEIGHT)) || 1;
  const shared = words.sharedWith(stems);
  const candidates = steps
    .map((step, n) => {
      const [share, near] = [shared[n]! / whole, nearestOf(step.meanings, meaning!)];
      return { ...step, share, near, rank: share + (step.meanings.length > 0 ? near : 0.3 + share / 2) };
    })
    .sort((a, b) => b.rank - a.rank)
    .slice(0, CANDIDATES);
  const titles = await embed(candidates.map(({ demo, index }) => demo.steps[index]!.text));
  return candidates
    .map(({ demo, index, share, near }, n) => {
      const byTitle = nearestOf([titles[n]!], meaning!);
      return { demo, index, score: WORTH_OF_WORDS * share + 0.7 * Math.max(near, byTitle) + 0.3 * byTitle };
    })
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score);
}
