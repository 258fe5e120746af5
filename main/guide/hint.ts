import type { Step } from '../base/steps.ts';

export interface NumberedStep extends Step {
  /** From 1. */
  number: number;
}

export interface Hint {
  /** The step that the user is on or has just done. Null before the first. */
  current: NumberedStep | null;
  /** Null after the last. */
  next: NumberedStep | null;
  done: boolean;
  /** The chance, from 0 to 1, that `current` is right. */
  confidence: number;
  why: string;
  /** Where else the work may be, when that is in doubt. */
  alternatives: { current: NumberedStep | null; next: NumberedStep | null; confidence: number }[];
}

const SURE = 0.75;
/** The model cannot rule out its own being wrong. */
const MOST_SURE = 0.99;
const WORTH_OFFERING = 0.1;
const MOST_ALTERNATIVES = 2;

export const numbered = (steps: Step[], number: number): NumberedStep | null =>
  steps[number - 1] ? { number, ...steps[number - 1]! } : null;

/** `chances` has one for before the first step, and then one for each step. */
export function hintOf(steps: Step[], chances: number[], why: (reached: number) => string): Hint {
  const [best, ...others] = chances
    .map((chance, reached) => ({
      current: numbered(steps, reached),
      next: numbered(steps, reached + 1),
      confidence: Math.min(MOST_SURE, Math.round(1000 * chance) / 1000),
    }))
    .sort((a, b) => b.confidence - a.confidence);
  const doubts =
    best!.confidence < SURE ? others.filter(({ confidence }) => confidence >= WORTH_OFFERING) : [];
  return {
    ...best!,
    done: best!.next === null,
    why: why(best!.current?.number ?? 0),
    alternatives: doubts.slice(0, MOST_ALTERNATIVES),
  };
}
