import { budgetOf } from '../hit.ts';
import type { TermMatches } from '../term-matches.ts';
import type { Selection } from '../vectors/selection.ts';
import type { Track } from '../vectors/slab.ts';
import { type Discourse, type Line, meaningOf, type Window } from './discourse.ts';

// Narrows a library to the few recordings, and then the few windows, that are worth a model's time.

/** What is known of one recording once the query is. */
export interface Recording {
  discourse: Discourse;
  /** The cosine of each of the track's rows with the query. */
  cosines: Float32Array;
  /** The speakers whom the query names. */
  named: string[];
  candidates: Candidate[];
  /** For each line that the reader saw, its log odds of holding the answer. */
  answers: Map<Line, number>;
}

/** A window that may answer the query. */
export interface Candidate {
  recording: Recording;
  window: Window;
  /** The cosine of its meaning with the query's, and the share of the query's terms that it holds. */
  meaning: number;
  wording: number;
  /** The reranker's, or an estimate of it. */
  logit: number;
}

const MOST_RECORDINGS = 24;
/** Laying a recording out takes time by the line. */
const MOST_LINES = { quick: 700, full: 8000 };
/** The reranker's time goes by the length of what it reads. */
const TERMS_READ = 1500;
const TERMS_A_RUN = 40;

/** What the reranker would say, roughly. It stands in while the user types, and for languages other than English. */
export const estimatedLogit = (meaning: number, wording: number): number => 16 * meaning + 12 * wording - 15;

/** How near to the query any row from `first` to `last` comes, together with its neighbours. */
function bestNearness(scores: Float32Array, matches: TermMatches, first: number, last: number): number {
  const { bits } = matches;
  let best = -Infinity;
  for (let row = first; row <= last; row++) {
    const before = row > first ? row - 1 : row;
    const after = row < last ? row + 1 : row;
    const near = bits[before]! | bits[row]! | bits[after]!;
    let own = 0.6 * scores[row]! + 0.2 * (scores[before]! + scores[after]!);
    if (near !== 0) own += matches.shareOf(near);
    if (own > best) best = own;
  }
  return best;
}

/** The recordings in which a few lines together come nearest to the query. */
export function likeliestTracks(
  selection: Selection,
  scores: Float32Array,
  matches: TermMatches,
  quick?: boolean,
): { track: Track; cosines: Float32Array }[] {
  const { edges } = selection;
  const likeliest: { n: number; best: number }[] = [];
  for (let n = 0; n < selection.trackCount; n++) {
    const best = bestNearness(scores, matches, edges[n]!, edges[n + 1]! - 1);
    if (likeliest.length === MOST_RECORDINGS && best <= likeliest[MOST_RECORDINGS - 1]!.best) continue;
    likeliest.splice(likeliest.findLastIndex((other) => other.best >= best) + 1, 0, { n, best });
    likeliest.length = Math.min(likeliest.length, MOST_RECORDINGS);
  }
  let room = quick ? MOST_LINES.quick : MOST_LINES.full;
  return likeliest
    .slice(0, budgetOf(MOST_RECORDINGS, quick))
    .map(({ n }) => ({ track: selection.track(n), cosines: scores.subarray(edges[n], edges[n + 1]) }))
    .filter(({ cosines }) => (room -= cosines.length) > -cosines.length);
}

/** The windows, of all recordings, that are most worth the reranker's time. */
export function shortlist(recordings: Recording[], matches: TermMatches): Candidate[] {
  const all = recordings.flatMap((recording) =>
    recording.discourse.windows.map((window) => {
      const meaning = meaningOf(window, recording.cosines);
      const wording = matches.shareOf(window.lines.reduce((bits, { id }) => bits | matches.bitsOf(id), 0));
      return { recording, window, meaning, wording, logit: estimatedLogit(meaning, wording) };
    }),
  );
  let room = TERMS_READ;
  return all
    .sort((a, b) => b.logit - a.logit)
    .filter(({ window: { length } }) => (room -= Math.max(length, TERMS_A_RUN)) > -length);
}

/** For each unit, the mean logit of its windows. One that was not read counts as the worst that was. */
export function unitLogits({ discourse: { units, windows }, candidates }: Recording): number[] {
  const logits = new Map(candidates.map(({ window, logit }) => [window, logit]));
  const worst = Math.min(...logits.values());
  const [totals, counts] = [units.map(() => 0), units.map(() => 0)];
  for (const window of windows) {
    for (let n = window.first; n <= window.last; n++) {
      totals[n]! += logits.get(window) ?? worst;
      counts[n]!++;
    }
  }
  return totals.map((total, n) => total / counts[n]!);
}
