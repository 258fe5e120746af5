import type { StoredEvidence } from '../library/evidence.ts';
import type { Library } from '../library/library.ts';
import { termsOf } from '../library/terms.ts';
import { spanOf } from '../time/ranges.ts';
import { bestRows } from './best-rows.ts';
import type { Hit } from './hit.ts';
import { toChance } from './odds.ts';
import { TermMatches } from './term-matches.ts';
import type { Track } from './vector-index.ts';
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
  tracks: Track[],
  terms: string[],
  reach: number,
  least: number,
  most: number,
): Place[] {
  const matches = new TermMatches(library, terms, tracks);
  const scored = tracks.map((track) => {
    const scores = new Float32Array(track.ids.length);
    for (let row = 0; row < scores.length; row++) {
      const own = matches.bitsOf(track.ids[row]!);
      if (own === 0) continue;
      let bits = own;
      for (let n = row + 1; n <= row + reach && n < scores.length; n++) bits |= matches.bitsOf(track.ids[n]!);
      scores[row] = 0.9 * matches.shareOf(bits) + 0.1 * matches.shareOf(own);
    }
    return { track, scores };
  });
  return bestRows(scored, most, 0.9 * least).map(({ track, row }) => ({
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
export function findPhrase(library: Library, tracks: Track[], text: string): Hit[] {
  const terms = termsOf(text);
  const places = likelyPlaces(library, tracks, [...new Set(terms)], reachOf(terms), 0.999, MOST_PLACES.exact);
  return hitsIn(places, (spoken) => findExactly(terms, spoken)).map(({ share, ...hit }) => ({
    ...hit,
    score: 0.99 * share,
  }));
}

/** The sentences that hold a keyword, in any inflection; or the words that come close to a remembered line. */
export function findWording(library: Library, tracks: Track[], text: string): Hit[] {
  const terms = termsOf(text);
  if (terms.length <= KEYWORD_TERMS && !isQuestion(text)) {
    const holding = new Set(library.evidence.idsWithPhrase(terms));
    const score = contentTerms(text).length === 0 ? 0.55 : 0.5 + 0.12 * terms.length;
    return tracks
      .flatMap(({ assetId, ids }) =>
        Array.from(
          ids.filter((id) => holding.has(id)),
          (id) => ({ assetId, id }),
        ),
      )
      .slice(0, MOST_PLACES.literal)
      .flatMap(({ assetId, id }) => {
        const line = library.evidence.get(id);
        return line
          ? [
              {
                assetId,
                channel: 'speech' as const,
                start: line.start,
                end: line.end,
                text: line.text,
                score,
              },
            ]
          : [];
      });
  }
  const places = likelyPlaces(library, tracks, searchableTerms(text), reachOf(terms), 0.2, MOST_PLACES.close);
  // Chance likenesses are common among few letters. A question is more often asked than quoted.
  const even = Math.min(0.92, 0.5 + 1.2 / Math.sqrt(terms.join('').length) + (isQuestion(text) ? 0.12 : 0));
  return hitsIn(places, (spoken) => [findClosest(terms, spoken) ?? []].flat()).map(({ share, ...hit }) => ({
    ...hit,
    score: toChance(30 * (share - even)),
    verbatim: terms.length >= SURE_TERMS && share >= even ? true : undefined,
  }));
}
