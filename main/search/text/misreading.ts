import { shapeOf } from '../../library/letter-shapes.ts';
import { termsOf } from '../../library/terms.ts';

/** Text without its spaces, which a reader often drops or adds. */
export interface Letters {
  letters: string[];
  shapes: string[];
  isDigit: boolean[];
  /** The positions at which a word or a number starts or ends. */
  breaks: Set<number>;
}

/** Costs are counted in wrong letters. */
export const LOOK_ALIKE_COST = 0.4;
/** Take 3 is not a misreading of take 8, nor of take 13. */
const OTHER_NUMBER_COST = 100;

export function lettersOf(text: string): Letters {
  const letters: string[] = [];
  const breaks = new Set([0]);
  for (const word of termsOf(text).flatMap((term) => term.match(/\d+|\D+/g)!))
    breaks.add(letters.push(...Array.from(word)));
  return {
    letters,
    shapes: letters.map(shapeOf),
    isDigit: letters.map((letter) => /\d/.test(letter)),
    breaks,
  };
}

/** How much misreading is believed of text this long. One wrong letter turns a short word into another word. */
export function toleranceFor({ letters: { length } }: Letters): number {
  if (length < 4) return 0;
  return length < 6 ? LOOK_ALIKE_COST : Math.min(4, Math.floor(length / 6));
}

/** The least misreading that turns some run of `line` into `wanted`. Starting or ending inside a word counts too. */
export function misreading(wanted: Letters, line: Letters): number {
  const edgeCost = (at: number): number =>
    line.breaks.has(at) ? 0 : line.isDigit[at] ? OTHER_NUMBER_COST : 1;
  let costs = Array.from({ length: line.letters.length + 1 }, (_, at) => edgeCost(at));
  for (const [n, letter] of wanted.letters.entries()) {
    const wrong = wanted.isDigit[n] ? OTHER_NUMBER_COST : 1;
    const next = [costs[0]! + wrong];
    for (let at = 0; at < line.letters.length; at++) {
      const swap =
        letter === line.letters[at] ? 0 : wanted.shapes[n] === line.shapes[at] ? LOOK_ALIKE_COST : wrong;
      const extra = line.isDigit[at] ? OTHER_NUMBER_COST : 1;
      next.push(Math.min(costs[at]! + swap, costs[at + 1]! + wrong, next[at]! + extra));
    }
    costs = next;
  }
  return Math.min(...costs.map((cost, at) => cost + edgeCost(at)));
}
