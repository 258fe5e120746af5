import { stemsOf } from './wording.ts';

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const VALUES = new Map([
  ...SMALL.split(' ').map((word, n) => [word, n] as const),
  ...TENS.split(' ').map((word, n) => [word, 20 + 10 * n] as const),
]);
const SCALES = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }),
);
const HEDGES = new Set([
  'about',
  'around',
  'roughly',
  'approximately',
  'nearly',
  'almost',
  'some',
  'over',
  'than',
  'least',
]);

const YEAR = /^(1[5-9]|20)\d\d$/;

export interface Figure {
  value: number;
  /** It follows a word such as "about", and is not a year. */
  rough: boolean;
  /** The words next to it, which say what it counts. */
  beside: Set<string>;
}

/** A comma before three digits parts thousands, and before fewer it is a decimal point. */
const valueOfDigits = (digits: string) => Number(digits.replace(/,(?=\d{3})/g, '').replace(',', '.'));

/** The numbers in a text, in digits or in English words: "2,500" and "two thousand five hundred" are the same. */
export function figuresIn(text: string): Figure[] {
  const tokens =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\d+(?:,\d{3})*(?:[.,]\d+)?|\p{L}+|[.,;]/gu) ?? [];
  const figures: Figure[] = [];
  /** The place value of the open figure's last word, under which another may be added. Zero if none is open. */
  let room = 0;
  for (const [n, token] of tokens.entries()) {
    const [word, scale, open] = [VALUES.get(token), SCALES.get(token), figures.at(-1)];
    if (scale && room > 0) {
      const scaled = (open!.value % (scale * 1000)) % (scale === 100 ? 100 : scale) || open!.value;
      open!.value += Math.round(scaled * scale) - scaled;
      room = scale;
    } else if (word !== undefined && word < room && room > 1) {
      open!.value += word;
      room = word < 20 ? 1 : 10;
    } else if (scale || word !== undefined || /^\d/.test(token)) {
      // A lone "one" is more often a pronoun than a count.
      if (word === 1 && !SCALES.has(tokens[n + 1] ?? '')) continue;
      figures.push({
        value: scale ?? word ?? valueOfDigits(token),
        rough: HEDGES.has(tokens[n - 1] ?? '') && !YEAR.test(token),
        beside: stemsOf(`${tokens[n - 1] ?? ''} ${tokens[n + 1] ?? ''}`),
      });
      room = scale ?? (word !== undefined && word >= 20 ? 10 : 1);
    } else if (token !== 'and' || room < 100) {
      room = 0;
    }
  }
  return figures;
}

const ROUGH_MARGIN = 0.1;

/** Whether `stated` gives this figure. */
export const isAmong = ({ value, rough }: Figure, stated: Figure[]): boolean =>
  stated.some((other) => Math.abs(other.value - value) <= (rough ? ROUGH_MARGIN * value : 0));

/** Whether two texts give different numbers for one thing: "magnitude 6.6" and "a 7.0 magnitude". */
export function countDifferently(one: string, other: string): boolean {
  const theirs = figuresIn(other);
  return figuresIn(one).some((figure) => {
    const ofTheSame = theirs.filter(({ beside }) => !beside.isDisjointFrom(figure.beside));
    return ofTheSame.length > 0 && !isAmong(figure, ofTheSame);
  });
}

/** Whether both texts give numbers, and they differ on one or have none in common. */
export function haveOtherFigures(one: string, other: string): boolean {
  const [ours, theirs] = [figuresIn(one), figuresIn(other)];
  return (
    countDifferently(one, other) ||
    (ours.length > 0 && theirs.length > 0 && !ours.some((figure) => isAmong(figure, theirs)))
  );
}
