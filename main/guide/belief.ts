import { sum } from '../base/numbers.ts';

/** How the work tends to move between marks, when it moves. */
export interface Gait {
  /** The chance of passing each mark on the way ahead, which allows for skipping. */
  passing: number;
  /** Going back, relative to going ahead. */
  back: number;
  /** Going anywhere at all. */
  anywhere: number;
}

/** One observation, compared with some of a tutorial's places: its lines, its scenes or its steps. */
export interface Clue {
  /** The places compared, in order. Each holds until the next. */
  marks: number[];
  /** The chance that the work has moved since the last observation. */
  moves: number;
  gait: Gait;
  /** For each mark, the likelihood of the observation if the work has just come there. */
  arriving: ArrayLike<number>;
  /** The same if it was there already. */
  staying: ArrayLike<number>;
  /** The same if it is before the first mark. */
  before: number;
}

/** The forward pass of a hidden Markov model: where in a tutorial the work is, given all its history. */
export class Belief {
  #chances: Float64Array;

  /** It starts at place 0, which is before everything. */
  constructor(places: number) {
    this.#chances = new Float64Array(places);
    this.#chances[0] = 1;
  }

  get chances(): Float64Array {
    return this.#chances;
  }

  settleAt(place: number): void {
    this.#chances.fill(0)[place] = 1;
  }

  /** It takes time in proportion to the number of places. */
  update({ marks, moves, gait: { passing, back, anywhere }, arriving, staying, before }: Clue): void {
    const chances = this.#chances;
    const count = marks.length;
    const next = new Float64Array(chances.length);
    // Slot 0 is before the first mark, and slot n + 1 is mark n's.
    const held = new Float64Array(count + 1);
    for (let [place, slot] = [0, 0]; place < chances.length; place++) {
      if (place === marks[slot]) slot++;
      held[slot]! += chances[place]!;
      // What would move past the last mark stays where it is.
      const leaving = moves * Math.max(0, 1 - passing ** (count - slot));
      next[place] = chances[place]! * (1 - leaving) * (slot === 0 ? before : staying[slot - 1]!);
    }
    for (let [n, ahead] = [0, 0]; n < count; n++) {
      ahead = ahead * passing + held[n]!;
      next[marks[n]!]! += moves * (ahead * (1 - passing) + anywhere / count) * arriving[n]!;
    }
    for (let [n, behind] = [count - 2, 0]; n >= 0; n--) {
      behind = behind * passing + held[n + 2]!;
      next[marks[n]!]! += moves * back * behind * arriving[n]!;
    }
    const total = sum(next);
    if (total > 0) this.#chances = next.map((chance) => chance / total);
  }
}
