import {
  areaOf,
  boundsOf,
  type Box,
  common,
  grown,
  joinOverlapping,
  type LineBox,
  shareIn,
} from './boxes.ts';
import { type Pyramid, wholeOf } from './pyramid.ts';
import type { Window } from './text-bands.ts';

/** The picture around a text-like window that the detector is shown, in pixels of the window's level. */
export const CONTEXT = { x: 24, y: 12 };
/** A window with this score is most often text. One under the least seldom is. */
export const CLEAR_SCORE = 2000;
const LEAST_SCORE = 300;
/** Compression and grain move a still picture's pixels by less than this, on average. */
const STILL_LEVELS = 8;
const UNSEEN = -1000;

// Work is counted in pixels shown to the detector, so that every computer reads the same text.
/** For work that finds nothing, which leaves and crowds supply without end. */
const GUESSING = { perFrame: 20_000, most: 200_000 };
/** At the deepest debt in guessing, a window needs this many times the usual score to count as clear. */
const DOUBT_IN_DEBT = 3;
/** The work that one line of text is worth. */
const WORTH_OF_LINE = 100_000;
/** For everything. Only a screen full of text that never keeps still uses it up. */
const WORKING = { perFrame: 1_200_000, most: 40_000_000 };

/** Chooses where the models look: at text-like windows that have changed since they last looked there. */
export class Attention {
  #pyramid: Pyramid = [];
  /** For each level, every pixel as the detector last saw it. What had to wait is still unlike the picture. */
  #seen?: Int16Array[];
  #guessing = GUESSING.most;
  #working = WORKING.most;

  nextFrame(pyramid: Pyramid): void {
    this.#pyramid = pyramid;
    this.#seen ??= pyramid.map(({ pixels }) => new Int16Array(pixels.length).fill(UNSEEN));
    this.#guessing = Math.min(GUESSING.most, this.#guessing + GUESSING.perFrame);
    this.#working = Math.min(WORKING.most, this.#working + WORKING.perFrame);
  }

  /** The parts of one level to show the detector now. They count as seen from here on. */
  choose(level: number, windows: Window[], isUnread: (window: Box) => boolean): Box[] {
    if (this.#working <= 0) return [];
    const wanted = windows
      .filter((window) => window.score >= LEAST_SCORE && this.#hasChanged(level, window) && isUnread(window))
      .sort((a, b) => b.score - a.score);
    const around = (window: Box) => grown(window, CONTEXT.x, CONTEXT.y);
    // A score grows along its line, so the line's first windows are to the left of its clear ones.
    const debt = Math.max(0, -this.#guessing / GUESSING.most);
    const clear = wanted.filter(({ score }) => score >= CLEAR_SCORE * (1 + debt * (DOUBT_IN_DEBT - 1)));
    const parts = joinOverlapping(
      clear.map((window) => ({ ...around(window), left: window.left - 2 * CONTEXT.x })),
    );
    let allowance = this.#guessing;
    for (const window of wanted.slice(clear.length)) {
      if (parts.some((part) => shareIn(window, part) === 1)) continue;
      const part = around(window);
      const shared = parts.reduce((most, other) => Math.max(most, areaOf(common(part, other))), 0);
      // Each level leaves some for the next, unless it has likelier windows.
      if (allowance < (GUESSING.most / 2) * Math.max(0, 1 - window.score / CLEAR_SCORE)) break;
      allowance -= areaOf(part) - shared;
      parts.push(part);
    }
    const joined = joinOverlapping(parts);
    for (const part of joined) {
      const { pixels } = this.#pyramid[level]!;
      this.#eachRow(level, part, (from, to) => this.#seen![level]!.set(pixels.subarray(from, to), from));
    }
    return joined;
  }

  spend(work: number, linesFound: number): void {
    this.#working -= work;
    this.#guessing = Math.max(
      -GUESSING.most,
      this.#guessing - Math.max(0, work - linesFound * WORTH_OF_LINE),
    );
  }

  /** A line has left this place, so it is new if it comes back. */
  forget(line: LineBox): void {
    for (const [level, seen] of this.#seen!.entries())
      this.#eachRow(level, boundsOf(line, level), (from, to) => seen.fill(UNSEEN, from, to));
  }

  #hasChanged(level: number, box: Box): boolean {
    const [{ pixels }, seen] = [this.#pyramid[level]!, this.#seen![level]!];
    let sum = 0;
    this.#eachRow(level, box, (from, to) => {
      for (let at = from; at < to; at++) sum += Math.abs(pixels[at]! - seen[at]!);
    });
    return sum > STILL_LEVELS * areaOf(box);
  }

  #eachRow(level: number, box: Box, visit: (from: number, to: number) => void): void {
    const image = this.#pyramid[level]!;
    const { left, top, right, bottom } = common(box, wholeOf(image));
    for (let y = top; y < bottom && left < right; y++) visit(y * image.width + left, y * image.width + right);
  }
}
