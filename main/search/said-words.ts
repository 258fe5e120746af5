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

interface Place {
  track: Track;
  lines: StoredEvidence[];
}

/** The lines where most of the terms come together, with `reach` lines on each side, since a phrase may span lines. */
function likelyPlaces(
  library: Library,
  selection: Selection,
  terms: string[],
  reach: number,
  least: number,
  most: number,
): Place[] {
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
  return bestRows(scores, most, 0.9 * least)
    .map((best) => selection.placeOf(best))
    .map(({ track, row }) => ({
      track,
      lines: [...track.ids.subarray(Math.max(0, row - reach), row + reach + 1)].flatMap(
        (id) => library.evidence.get(id) ?? [],
      ),
    }));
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
  const places = likelyPlaces(
    library,
    selection,
    [...new Set(terms)],
    reachOf(terms),
    0.999,
    budgetOf(MOST_PLACES.exact, quick),
  );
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
  const places = likelyPlaces(
    library,
    selection,
    searchableTerms(text),
    reachOf(terms),
    0.2,
    budgetOf(MOST_PLACES.close, quick),
  );
  // Chance likenesses are common among few letters. A question is more often asked than quoted.
  const even = Math.min(0.92, 0.5 + 1.2 / Math.sqrt(terms.join('').length) + (isQuestion(text) ? 0.12 : 0));
  return hitsIn(places, (spoken) => [findClosest(terms, spoken) ?? []].flat()).map(({ share, ...hit }) => ({
    ...hit,
    score: toChance(30 * (share - even)),
    verbatim: terms.length >= SURE_TERMS && share >= even ? true : undefined,
  }));
}
