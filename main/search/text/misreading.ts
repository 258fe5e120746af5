import { shapeOf } from '../../library/letter-shapes.ts';
import { termsOf } from '../../library/terms.ts';

/** Costs are counted in wrong letters. */
export const LOOK_ALIKE_COST = 0.4;
/** Take 3 is not a misreading of take 8, nor of take 13. */
const OTHER_NUMBER_COST = 100;
const MOST_WRONG_LETTERS = 3;

const isDigit = (letter = '') => letter >= '0' && letter <= '9';

/** Text without its spaces, which a reader often drops or adds. */
export class Letters {
  readonly terms: string[];
  readonly letters: string[] = [];
  readonly shapes: string[] = [];
  /** For each position, the end's included, the cost of a match that starts or ends there: none between words. */
  readonly edgeCosts: number[] = [];
  readonly outline: string;

  constructor(text: string) {
    this.terms = termsOf(text);
    for (const term of this.terms) {
      let before: string | undefined;
      for (const letter of term) {
        const isInside = before !== undefined && isDigit(before) === isDigit(letter);
        this.edgeCosts.push(isInside ? (isDigit(letter) ? OTHER_NUMBER_COST : 1) : 0);
        this.letters.push(letter);
        this.shapes.push(shapeOf(letter));
        before = letter;
      }
    }
    this.edgeCosts.push(0);
    this.outline = this.shapes.join('');
  }
}

/** Text that is looked for in lines that may be misread. */
export class Wanted extends Letters {
  /** How much misreading is believed. One wrong letter turns a short word into another word. */
  readonly tolerance: number;
  /** With n wrong letters, one of any n + 1 parts is still whole. */
  readonly parts: string[][];
  readonly #outlines: string[];

  constructor(text: string) {
    super(text);
    const { length } = this.shapes;
    const wrongLetters = Math.min(MOST_WRONG_LETTERS, Math.floor(length / 6));
    this.tolerance = wrongLetters || (length >= 4 ? LOOK_ALIKE_COST : 0);
    const cut = (n: number) => Math.floor((n * length) / (wrongLetters + 1));
    this.parts = Array.from({ length: wrongLetters + 1 }, (_, n) => this.shapes.slice(cut(n), cut(n + 1)));
    this.#outlines = this.parts.map((part) => part.join(''));
  }

  /** The least misreading that turns some run of `line` into this text, if it is within tolerance. */
  misreadingIn({ letters, shapes, edgeCosts, outline }: Letters): number | undefined {
    if (!this.#outlines.some((part) => outline.includes(part))) return undefined;
    const costs = Float64Array.from(edgeCosts);
    for (const [n, letter] of this.letters.entries()) {
      const shape = this.shapes[n];
      const wrong = isDigit(letter) ? OTHER_NUMBER_COST : 1;
      let diagonal = costs[0]!;
      let least = (costs[0] = diagonal + wrong);
      for (let at = 0; at < letters.length; at++) {
        const above = costs[at + 1]!;
        let cost = above + wrong;
        if (diagonal <= this.tolerance)
          cost = Math.min(
            cost,
            diagonal + (letter === letters[at] ? 0 : shape === shapes[at] ? LOOK_ALIKE_COST : wrong),
          );
        if (costs[at]! <= this.tolerance)
          cost = Math.min(cost, costs[at]! + (isDigit(letters[at]) ? OTHER_NUMBER_COST : 1));
        costs[at + 1] = cost;
        least = Math.min(least, cost);
        diagonal = above;
      }
      if (least > this.tolerance) return undefined;
    }
    const cost = costs.reduce((best, each, at) => Math.min(best, each + edgeCosts[at]!), Infinity);
    return cost <= this.tolerance ? cost : undefined;
  }
}
