import type { FinderStore } from '../../library/finder.ts';
import { isBetween } from '../../time/calendar.ts';
import { twoDigits } from '../../time/clock.ts';
import { type Clue, followsPreposition, isCapitalised, type QueryWord } from './query-words.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Words as one letter each: a Year, a Month's name, a small Number, "of", or something else. */
function letterOf({ key }: QueryWord): string {
  if (/^(19|20)\d\d$/.test(key)) return 'Y';
  if (/^\d\d?(st|nd|rd|th)?$/.test(key)) return 'N';
  if (monthOf(key) > 0) return 'M';
  return key === 'of' ? 'o' : '.';
}

const monthOf = (key: string) =>
  1 +
  MONTHS.findIndex(
    (month) => key === month || key === month.slice(0, 3) || (key === 'sept' && month === 'september'),
  );

/** A year, a month or a day, as two-digit and four-digit text. A month or a day may be that of any year. */
interface Period {
  year?: string;
  month?: string;
  day?: string;
  /** How many words it takes. */
  length: number;
}

function periodAt(
  query: string,
  words: readonly QueryWord[],
  letters: string,
  at: number,
): Period | undefined {
  if (letters[at] === 'Y') {
    const [, year, month, day] =
      /^(\d{4})(?:[-/.](\d\d?)\b(?:[-/.](\d\d?)\b)?)?/.exec(query.slice(words[at]!.from)) ?? [];
    if (!month) return { year: year ?? words[at]!.key, length: 1 };
    return { year, month: twoDigits(+month), day: day && twoDigits(+day), length: day ? 3 : 2 };
  }
  const form = /^(?:No?M|MN|M)(?:o?Y)?/.exec(letters.slice(at, at + 5))?.[0];
  if (!form) return undefined;
  const part = (letter: string) =>
    form.includes(letter) ? words[at + form.indexOf(letter)]!.key : undefined;
  const day = part('N');
  return {
    year: part('Y'),
    month: twoDigits(monthOf(part('M')!)),
    day: day && twoDigits(parseInt(day)),
    length: form.length,
  };
}

const isoOf = ({ year, month, day }: Period) => [year, month, day].filter(Boolean).join('-');

const isDuring = (date: string, { year = '', month = '', day = '' }: Period) =>
  date.startsWith(year) && date.startsWith(month, 5) && date.startsWith(day, 8);

const OPEN_SPANS = new Map<string, (date: string, period: string) => boolean>([
  ['before', (date, period) => !isBetween(date, period)],
  ['after', (date, period) => !isBetween(date, '', period)],
  ['since', (date, period) => isBetween(date, period)],
  ['until', (date, period) => isBetween(date, '', period)],
]);

interface Span {
  first: number;
  last: number;
  holds: (date: string) => boolean;
}

/** Widens the period at word `at` by the words around it: "before 2019", "June to August 2019". */
function spanAt(
  query: string,
  words: readonly QueryWord[],
  letters: string,
  at: number,
  period: Period,
): Span {
  const last = at + period.length - 1;
  const before = words[at - 1]?.key ?? '';
  const link = words[last + 1]?.key ?? '';
  const linked = ['to', 'until', 'through'].includes(link) || (link === 'and' && before === 'between');
  const dashed = /^\s*(?:[-–—]|\.\.)\s*$/.test(query.slice(words[last]!.to, words[last + 1]?.from));
  const endAt = last + (linked ? 2 : 1);
  const end = linked || dashed ? periodAt(query, words, letters, endAt) : undefined;
  if (end?.year) {
    const [from, to] = [isoOf({ ...period, year: period.year ?? end.year }), isoOf(end)];
    // "November to February 2020" began the year before.
    const start =
      period.year || isBetween(from, '', to) ? from : isoOf({ ...period, year: String(+end.year - 1) });
    return {
      first: before === 'between' ? at - 1 : at,
      last: endAt + end.length - 1,
      holds: (date) => isBetween(date, start, to),
    };
  }
  const open = period.year && OPEN_SPANS.get(before);
  if (open) return { first: at - 1, last, holds: (date) => open(date, isoOf(period)) };
  return { first: at, last, holds: (date) => isDuring(date, period) };
}

/** Finds the dates that a query names, and the files that were shot then. */
export function dateCluesIn(days: FinderStore['days'], query: string, words: readonly QueryWord[]): Clue[] {
  const letters = words.map(letterOf).join('');
  const clues: Clue[] = [];
  for (let at = 0; at < words.length; at++) {
    const period = periodAt(query, words, letters, at);
    if (!period) continue;
    const { first, last, holds } = spanAt(query, words, letters, at, period);
    // Alone, "may" and "march" are verbs, "Jan" and "April" are people, and "2020" may be on a slate.
    const certain =
      last > first || (period.year ? followsPreposition(words, at) : isMonthOfShooting(words, at));
    if (certain || period.year || words.length === 1 || isCapitalised(words, at)) {
      const assetIds = days().flatMap((shot) => (holds(shot.day) ? shot.assetIds : []));
      clues.push({ kind: 'date', first, last, assetIds, certain });
    }
    at = last;
  }
  return clues;
}

const isMonthOfShooting = (words: readonly QueryWord[], at: number) =>
  ['in', 'during', 'from'].includes(words[at - 1]?.key ?? '');
