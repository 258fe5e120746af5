import { termsOf } from './terms.ts';

/** Characters that a reader mistakes for one another. The first of each group stands for all of it. */
const LOOK_ALIKES = ['o0q', 'il1j', 's5', 'b8', 'z2', 'ec', 'uv', 'g9', 'nh', 'tf'];
const SHAPES = new Map(LOOK_ALIKES.flatMap((group) => Array.from(group, (letter) => [letter, group[0]!])));

export const shapeOf = (letter: string): string => SHAPES.get(letter) ?? letter;

/** Text as it is indexed for misread letters: no spaces or punctuation, and one character for each shape. */
export const shapesOf = (text: string): string[] => Array.from(termsOf(text).join(''), shapeOf);
