import type { StoredEvidence } from '../library/evidence.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { spanOf } from '../time/ranges.ts';
import { budgetOf, type Hit } from './hit.ts';
import { toChance } from './odds.ts';
import { TermMatches } from './term-matches.ts';
import { bestRows } from './vectors/best-rows.ts';
import { borrow } from './vectors/scratch.ts';
import type { Selection } from './vectors/selection.ts';
import type { Track } from './vectors/slab.ts';
import { findClosest, findExactly, spokenTerms, type Utterance } from './wording.ts';
import { contentTerms, isQuestion } from './words.ts';

// Finds where a query's own words are said, as against what it means.

const MOST_PLACES = { exact: 5000, literal: 1000, close: 40 };
/** Up to this many terms are a keyword, which must be said as it is; more are a line, which may be misheard. */
export const KEYWORD_TERMS = 3;
const TERMS_A_LINE = 6;
const SURE_TERMS = 5;
/** Lines that hold less of a query's weight than this are not read. */
const LEAST_SHARE = 0.2;
/** This much of a line's opening rules out nearly as many lines as all of it would. */
const OPENING_TERMS = 3;
/** Reading this many places is quicker than listing where a common word is said. */
const FEW_PLACES = 200;

interface Place {
  track: Track;
  lines: StoredEvidence[];
}

/** A row's line, with up to so many of its track's on each side. */
function placeAround(
  library: Library,
  selection: Selection,
  at: number,
  before: number,
  after: number,
): Place {
  const { track, row } = selection.placeOf(at);
  const ids = track.ids.subarray(Math.max(0, row - before), row + after + 1);
  return { track, lines: [...ids].flatMap((id) => library.evidence.get(id) ?? []) };
}

/** The rows from which most of the terms come together within `reach` more lines. */
function likelyRows(library: Library, selection: Selection, terms: string[], reach: number, most: number) {
  using matches = new TermMatches(library, terms, selection);
  const [{ edges }, { bits }] = [selection, matches];
  using scores = borrow(Float32Array, selection.rows).fill(0);
  for (let row = 0, track = 0; row < bits.length; row++) {
    if (bits[row] === 0) continue;
    while (edges[track + 1]! <= row) track++;
    let near = 0;
    for (let n = row; n <= row + reach && n < edges[track + 1]!; n++) near |= bits[n]!;
    scores[row] = 0.9 * matches.shareOf(near) + 0.1 * matches.shareOf(bits[row]!);
  }
  return bestRows(scores, most, 0.9 * LEAST_SHARE);
}

/** The rows in which a phrase may end that began in an earlier line: they open with the rest of it. */
function rowsEnding(library: Library, selection: Selection, terms: string[], reach: number): number[] {
  if (terms.length === 1) return [];
  const rests = terms.slice(1).map((_, n) => terms.slice(n + 1, n + 1 + OPENING_TERMS));
  const rows = selection.rowsOf(library.evidence.idsOpeningWith(rests));
  if (rows.length <= FEW_PLACES) return rows;
  using matches = new TermMatches(library, [...new Set(terms)], selection);
  return rows.filter((row) => {
    let earlier = 0;
    for (let n = Math.max(0, row - reach); n < row; n++) earlier |= matches.bits[n]!;
    const holdsFirstTerm = earlier & 1;
    return holdsFirstTerm && matches.shareOf(earlier | matches.bits[row]!) > 0.999;
  });
}

function hitsIn(places: Place[], find: (spoken: ReturnType<typeof spokenTerms>) => Utterance[]) {
  const found = new Map<string, Omit<Hit, 'score'> & { share: number }>();
  for (const { track, lines } of places) {
    const words = lines.flatMap((line) =>
      line.words!.map((word, n) => ({ ...word, text: n === 0 ? ` ${word.text.trim()}` : word.text, line })),
    );
    for (const { first, last, share } of find(spokenTerms(words))) {
      const said = words.slice(first, last + 1);
      const within = [...new Set(said.map(({ line }) => line))];
      const text = within.map((line) => line.text).join(' ');
      const range = spanOf(said);
      const key = `${track.assetId} ${range.end}`;
      if (share > (found.get(key)?.share ?? 0))
        found.set(key, { ...range, assetId: track.assetId, channel: 'speech', text, share });
    }
  }
  return [...found.values()];
}

const searchableTerms = (text: string) =>
  contentTerms(text).length > 0 ? contentTerms(text) : termsOf(text);
const reachOf = (terms: string[]) => (terms.length === 1 ? 0 : 1 + Math.floor(terms.length / TERMS_A_LINE));

/** Just the words' own time, wherever the phrase is said. */
export function findPhrase(library: Library, selection: Selection, text: string, quick?: boolean): Hit[] {
  const terms = termsOf(text);
  const [reach, most] = [reachOf(terms), budgetOf(MOST_PLACES.exact, quick)];
  const whole = selection.rowsOf(library.evidence.idsWithPhrase(terms)).slice(0, most);
  const split = whole.length < most ? rowsEnding(library, selection, terms, reach) : [];
  const places = [
    ...whole.map((row) => placeAround(library, selection, row, 0, 0)),
    ...split.slice(0, most - whole.length).map((row) => placeAround(library, selection, row, reach, 0)),
  ];
  return hitsIn(places, (spoken) => findExactly(terms, spoken)).map(({ share, ...hit }) => ({
    ...hit,
    score: 0.99 * share,
  }));
}

/** The sentences that hold a keyword, in any inflection; or the words that come close to a remembered line. */
export function findWording(library: Library, selection: Selection, text: string, quick?: boolean): Hit[] {
  const terms = termsOf(text);
  if (terms.length <= KEYWORD_TERMS && !isQuestion(text)) {
    const score = contentTerms(text).length === 0 ? 0.55 : 0.5 + 0.12 * terms.length;
    const ids = library.evidence.idsWithPhrase(terms).filter((id) => selection.rowOf(id) >= 0);
    return library.evidence
      .textsOf(ids.slice(0, budgetOf(MOST_PLACES.literal, quick)))
      .map(({ id, ...line }) => ({
        ...line,
        assetId: selection.placeOf(selection.rowOf(id)).track.assetId,
        channel: 'speech',
        score,
      }));
  }
  const [reach, most] = [reachOf(terms), budgetOf(MOST_PLACES.close, quick)];
  // A remembered line may span several of the transcript's.
  const places = likelyRows(library, selection, searchableTerms(text), reach, most).map((row) =>
    placeAround(library, selection, row, reach, reach),
  );
  // Chance likenesses are common among few letters. A question is more often asked than quoted.
  const even = Math.min(0.92, 0.5 + 1.2 / Math.sqrt(terms.join('').length) + (isQuestion(text) ? 0.12 : 0));
  return hitsIn(places, (spoken) => [findClosest(terms, spoken) ?? []].flat()).map(({ share, ...hit }) => ({
    ...hit,
    score: toChance(30 * (share - even)),
    verbatim: terms.length >= SURE_TERMS && share >= even ? true : undefined,
  }));
}
