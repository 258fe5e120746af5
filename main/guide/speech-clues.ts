import { clamp, mean } from '../base/numbers.ts';
import type { Clue, Gait } from './belief.ts';
import { nearestOf, type Parts } from './step-match.ts';
import type { Utterance } from './utterance.ts';

/** How talk during the work relates to a tutorial's steps. Fitted as docs/guide.md says. */
export interface Listening {
  /** Log odds for each unit of likeness in meaning and in words, and what chance alone reaches. */
  meaning: number;
  words: number;
  chance: number;
  /** Moves that are expected in a line of six seconds, and in as long a silence after the last word. */
  moves: number;
  silentMoves: number;
  /** Log odds of not having begun, and the share of a line's likeness to the steps that an introduction explains. */
  notBegun: number;
  explained: number;
  /** The odds on the last step when the talk ends. Loose matches pile up there, and a false "done" helps least. */
  finished: number;
  gait: Gait;
}

export const TO_WRITTEN: Listening = {
  meaning: 5,
  words: 7.3,
  chance: 0.3,
  moves: 0.13,
  silentMoves: 0.29,
  notBegun: -0.1,
  explained: 0.9,
  finished: 0.5,
  gait: { passing: 0.06, back: 0.02, anywhere: 0.004 },
};
/** Another person's way is followed far more loosely than a list. */
export const TO_RECORDED: Listening = {
  meaning: 3.3,
  words: 3.75,
  chance: 1.3,
  moves: 0.26,
  silentMoves: 0.68,
  notBegun: -0.8,
  explained: 0.24,
  finished: 0.2,
  gait: { passing: 0.36, back: 0.09, anywhere: 0.067 },
};
/** A typed line is a report, so it is believed even where it leaps. */
const TO_REPORT = { meaning: 10, words: 13, chance: 2, gait: { passing: 0.5, back: 0.3, anywhere: 0.1 } };

const USUAL_SECONDS = 6;

export type SpeechClue = Omit<Clue, 'marks'>;

function oddsOf(line: Utterance, parts: Parts, worth: Pick<Listening, 'meaning' | 'words' | 'chance'>) {
  const near = Float64Array.from(parts.meanings, (meanings) => nearestOf(meanings, line.meaning));
  // A line that is like every step is evidence for none.
  const usual = (mean(near) + 0.3) / 2;
  return parts.words
    .scoresOf(line.stems)
    .map((words, n) => Math.exp(worth.meaning * (near[n]! - usual) + worth.words * words - worth.chance));
}

/** Most of what is said is about no step, so no line rules a step out. */
export function spokenClue(line: Utterance, seconds: number, parts: Parts, listening: Listening): SpeechClue {
  const odds = oddsOf(line, parts, listening).map((each) => 1 + each);
  const { action, greeting, materials } = line.roles;
  const [acting, preparing] = [action - 0.3, Math.max(greeting, materials) - 0.3];
  const rate = listening.moves * Math.exp(0.9 * acting) * (clamp(seconds, 1, 40) / USUAL_SECONDS) ** 1.5;
  // An introduction names what every step will use.
  const before =
    Math.exp(4.9 * preparing - 1.4 * acting + listening.notBegun) * mean(odds) ** listening.explained;
  return { moves: 1 - Math.exp(-rate), gait: listening.gait, arriving: odds, staying: odds, before };
}

/** Work goes on in the silence after the last word. */
export function silenceClue(
  seconds: number,
  steps: number,
  { gait, silentMoves, finished }: Listening,
): SpeechClue {
  const odds = new Float64Array(steps).fill(1).fill(finished, -1);
  const moves = 1 - Math.exp((-silentMoves * clamp(seconds, 0, 12)) / USUAL_SECONDS);
  return { moves, gait, arriving: odds, staying: odds, before: 1 };
}

/** Undefined if the line is about no step. */
export function typedClue(line: Utterance, parts: Parts): SpeechClue | undefined {
  const odds = oddsOf(line, parts, TO_REPORT);
  if (!odds.some((each) => each > 1)) return undefined;
  return { moves: 0.85, gait: TO_REPORT.gait, arriving: odds, staying: odds, before: 0.1 };
}
