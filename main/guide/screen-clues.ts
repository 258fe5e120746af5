import { dot } from '../../native-models/vectors.ts';
import { mean } from '../base/numbers.ts';
import type { Clue } from './belief.ts';
import type { Sight } from './recording.ts';
import { stemsOf } from './vocabulary.ts';
import { WordMatch } from './word-match.ts';

export type Likelihoods = Pick<Clue, 'arriving' | 'staying' | 'before'>;

/** With fewer lines than this a picture is a camera's, and not a program's window. */
const WINDOW_LINES = 4;
/** Log likelihood for each unit of likeness. In a window the picture is mostly the user's own content. */
const WORTH = { change: 14, state: 5, firstState: 12, windowLook: 10, cameraLook: 30, caption: 60 };
/** A change that is less like the tutorial's than this is evidence against having come there. */
const CHANCE_LIKENESS = 0.25;
/** The tutorial's screen also has its own content, which the user's screen is not expected to have. */
const MISSING_WEIGHT = 0.15;
const GONE = '-';
/** People close panels when they please, so what goes says less than what comes. */
const GONE_WEIGHT = 0.5;

export const isCamera = ({ lines }: Sight): boolean => lines.length < WINDOW_LINES;
const stemsOn = (sight?: Sight) => stemsOf(sight?.lines.join(' ') ?? '');
const highest = (values: Float64Array) => values.reduce((a, b) => Math.max(a, b), -Infinity);

const changeBetween = (before: Set<string>, now: Set<string>) =>
  new Set([...now.difference(before), ...Array.from(before.difference(now), (stem) => GONE + stem)]);

/**
 * Compares the user's screen with a tutorial's scenes: what is on it, and what has just come or gone.
 * Words that the tutorial never shows are the user's own content, and count for nothing.
 */
export class SceneClues {
  readonly #scenes: Sight[];
  readonly #states: WordMatch;
  readonly #changes: WordMatch;

  constructor(scenes: Sight[]) {
    const stems = scenes.map(stemsOn);
    this.#scenes = scenes;
    this.#states = new WordMatch(stems);
    this.#changes = new WordMatch(
      stems.map((now, n) => changeBetween(stems[n - 1] ?? now, now)),
      (stem) => (stem.startsWith(GONE) ? GONE_WEIGHT : 1),
    );
  }

  /** Undefined if the change from `last` says nothing of where the work is. */
  of(sight: Sight, last: Sight | undefined): Likelihoods | undefined {
    const stems = stemsOn(sight);
    const change = changeBetween(stemsOn(last), stems);
    const changed = this.#changes.totalOf(change);
    if (last && changed === 0 && !isCamera(sight)) return undefined;

    const seen = this.#states.totalOf(stems);
    const state = this.#states.sharedWith(stems).map((shared, n) => {
      const likeness = (shared + 1) / (seen + 1 + MISSING_WEIGHT * (this.#states.totals[n]! - shared));
      const look = sight.look && this.#scenes[n]!.look ? dot(sight.look, this.#scenes[n]!.look) : 0;
      return (
        likeness * (last ? WORTH.state : WORTH.firstState) +
        look * (isCamera(sight) ? WORTH.cameraLook : WORTH.windowLook)
      );
    });
    const best = highest(state);
    const staying = state.map((score) => Math.exp(score - best));
    if (!last || changed === 0) return { arriving: staying, staying, before: staying[0]! };
    const arriving = this.#changes.sharedWith(change).map((shared, n) => {
      const expected = shared + MISSING_WEIGHT * (this.#changes.totals[n]! - shared);
      const likeness = shared / Math.sqrt((changed + 1) * (expected + 1));
      return staying[n]! * Math.exp(WORTH.change * (likeness - CHANCE_LIKENESS));
    });
    return { arriving, staying, before: staying[0]! };
  }
}

/** For a tutorial with no picture: a window's new words against the steps' words, or a camera's view against `captions`. */
export function stepClues(
  sight: Sight,
  words: WordMatch,
  captions?: Float32Array[],
): Likelihoods | undefined {
  const named = words.scoresOf(stemsOf(sight.appeared.join(' ')));
  const arriving = named.map((score) => Math.exp((WORTH.change / 2) * (score - 1.5 * CHANCE_LIKENESS)));
  const { look } = sight;
  if (!look || !captions || !isCamera(sight))
    return highest(arriving) > 1
      ? { arriving, staying: arriving.map((odds) => 1 + odds), before: 1 }
      : undefined;
  const likeness = Float64Array.from(captions, (caption) => Math.exp(WORTH.caption * dot(look, caption)));
  const both = likeness.map((odds, n) => odds * Math.max(1, arriving[n]!));
  return { arriving: both, staying: both, before: mean(both) };
}
