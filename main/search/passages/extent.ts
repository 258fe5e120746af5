import { cosine } from '../../../native-models/vectors.ts';
import { lengthOf, overlapOf, type Range } from '../../time/ranges.ts';
import { type Discourse, type Span, standardise, sum } from './discourse.ts';

// Where the passage that answers a query starts and ends. Every span of units gets odds, and the one that is
// expected to overlap the true passage most is taken.

/** What is known of one recording once the query is. */
export interface Signs {
  query: Float32Array;
  /** The reranker's logit for each window that it read. */
  logits: Map<Span, number>;
  /** For each query term, its weight (all add up to 1) and the number of each unit's lines that hold it. */
  terms: { weight: number; counts: number[] }[];
  /** The number of each unit's terms that were said by someone whom the query names. */
  byNamedSpeaker: number[];
  /** The query names a subject, which is talked over for longer than a question takes to answer. */
  isSubject: boolean;
}

/** Log odds for a span, for each of its features. docs/search.md says how they were found. */
const ODDS = {
  rerankerShare: 2.2,
  rerankerMean: 0.27,
  meaningMean: 0.43,
  meaningAtStart: 0.2,
  termDensity: 1.6,
  namedSpeaker: 1.6,
  turnAtEdges: 0.5,
  turnsInside: -0.7,
  oddLength: -1.45,
  silence: -4,
};
const LONGEST = { seconds: 900, units: 80 };
const USUAL_PAUSE_SECONDS = 5;
const SAMPLES = 200;
/** What it is worth, beside overlap, that the middle of the span given is in the true passage. */
const ON_TARGET = 0.15;

/** The log of the usual length of a passage. Longer recordings dwell longer on each thing. */
function usualLogSeconds(recordingSeconds: number, isSubject: boolean): number {
  const scale = Math.log(Math.min(recordingSeconds, 2400) / 600);
  return Math.log(38) + 0.41 * scale + (isSubject ? Math.max(0, scale + Math.LN2) : 0);
}

/** Gives the sum of any span of `values` in one step. */
function totalsOf(values: number[]): (first: number, last: number) => number {
  const running = [0];
  for (const value of values) running.push(running.at(-1)! + value);
  return (first, last) => running[last + 1]! - running[first]!;
}

/** Each unit's mean logit under the best, and its share of the reranker's belief. */
function rerankerSigns({ units, windows }: Discourse, logits: Signs['logits']) {
  const [best, worst] = [Math.max(...logits.values()), Math.min(...logits.values())];
  const seen = units.map((): number[] => []);
  const beliefs = units.map(() => 0);
  for (const window of windows) {
    const logit = logits.get(window);
    for (let n = window.first; n <= window.last; n++) {
      seen[n]!.push((logit ?? worst) - best);
      if (logit !== undefined) beliefs[n]! += Math.exp((logit - best) / 2) / (window.last - window.first + 1);
    }
  }
  const all = sum(beliefs);
  return { means: seen.map((own) => sum(own) / own.length), shares: beliefs.map((belief) => belief / all) };
}

function weighSpans(discourse: Discourse, signs: Signs, isFree: (unit: number) => boolean) {
  const { units, turns } = discourse;
  const reranker = rerankerSigns(discourse, signs.logits);
  const meanings = standardise(units.map(({ meaning }) => cosine(meaning, signs.query)));
  const length = totalsOf(units.map((unit) => unit.length));
  const byLength = totalsOf(
    units.map(
      (unit, n) =>
        unit.length * (ODDS.rerankerMean * reranker.means[n]! + ODDS.meaningMean * meanings[n]!) +
        ODDS.namedSpeaker * signs.byNamedSpeaker[n]!,
    ),
  );
  const share = totalsOf(reranker.shares);
  const turned = totalsOf(turns.map((turn) => Math.max(0, turn)));
  const silence = totalsOf(
    units.map(({ start }, n) => Math.max(0, start - (units[n - 1]?.end ?? start) - USUAL_PAUSE_SECONDS)),
  );
  const terms = signs.terms.map(({ weight, counts }) => ({
    weight,
    count: totalsOf(counts),
    rate: sum(counts) / length(0, units.length - 1),
  }));
  const usual = usualLogSeconds(units.at(-1)!.end, signs.isSubject);

  const spans: (Span & Range & { odds: number })[] = [];
  for (let first = 0; first < units.length; first++) {
    const { start } = units[first]!;
    for (
      let last = first, end = start;
      last < Math.min(units.length, first + LONGEST.units) && isFree(last);
      last++
    ) {
      end = Math.max(end, units[last]!.end);
      const seconds = Math.max(1, end - start);
      if (last > first && seconds > LONGEST.seconds) break;
      if (share(first, last) === 0) continue;
      let odds =
        ODDS.rerankerShare * share(first, last) +
        byLength(first, last) / length(first, last) +
        ODDS.meaningAtStart * meanings[first]! +
        ODDS.turnAtEdges * (turns[first]! + turns[last + 1]!) +
        (ODDS.turnsInside * turned(first + 1, last)) / Math.sqrt(last - first + 1) +
        ODDS.oddLength * (Math.log(seconds) - usual) ** 2 +
        (ODDS.silence * silence(first + 1, last)) / Math.min(seconds, 30);
      for (const { weight, count, rate } of terms) {
        const density = (count(first, last) + 0.1) / (rate * length(first, last) + 0.1);
        odds += ODDS.termDensity * weight * Math.log(0.5 + 0.5 * density);
      }
      spans.push({ first, last, start, end, odds });
    }
  }
  return spans;
}

/** The likeliest passage among the units that are free, if any of them was read. */
export function likeliestPassage(
  discourse: Discourse,
  signs: Signs,
  isFree: (unit: number) => boolean,
): Span | undefined {
  const spans = weighSpans(discourse, signs, isFree);
  const best = spans.reduce((most, { odds }) => Math.max(most, odds), -Infinity);
  const chances = spans.map(({ odds }) => Math.exp(odds - best));
  // Evenly spaced samples stand for the whole distribution.
  const step = sum(chances) / SAMPLES;
  const samples: typeof spans = [];
  for (let n = 0, reached = 0; n < spans.length; n++) {
    for (reached += chances[n]!; (samples.length + 0.5) * step < reached;) samples.push(spans[n]!);
  }
  const worthOf = (given: Range) => {
    const middle = (given.start + given.end) / 2;
    let worth = 0;
    for (const truth of samples) {
      const shared = overlapOf(given, truth);
      worth +=
        shared / (lengthOf(given) + lengthOf(truth) - shared + 1e-6) +
        (middle >= truth.start && middle <= truth.end ? ON_TARGET : 0);
    }
    return worth;
  };
  const worths = samples.map(worthOf);
  return samples[worths.indexOf(Math.max(...worths))];
}
