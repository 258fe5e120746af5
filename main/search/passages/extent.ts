import { clamp, sum } from '../../base/numbers.ts';
import type { Range } from '../../time/ranges.ts';
import { type TermMatches, termWeight } from '../term-matches.ts';
import { meaningOf, SILENCE_SECONDS, type Span, standardise } from './discourse.ts';
import type { Intent, Question } from './question.ts';
import type { Recording } from './recordings.ts';

// Where the passage that answers a query starts and ends. Every span of units gets odds, and the one that is
// expected to overlap the true passage most is taken.

/** A span, and its chance of being the passage among all of its recording's. */
export type Extent = Span & Range & { chance: number };

/** Log odds for a span, for each of its features. docs/passages.md says how they were found. */
const ODDS = {
  logRerankerShare: { fact: 0.71, story: 0.79, subject: 0.37 },
  logKeyShare: { fact: 0.42, story: 0.65, subject: 0.36 },
  meaning: { fact: 0.33, story: 0.09, subject: 0.64 },
  termDensity: { fact: 0.67, story: 0.74, subject: 0.67 },
  termsAtStart: { fact: 0.76, story: 0.26, subject: 0.68 },
  atEndOfSpeech: { fact: 0.06, story: 0.83, subject: 0.61 },
  turnAtEdges: { fact: 0.4, story: 0.25, subject: 0.22 },
  turnsInside: { fact: -0.49, story: -0.26, subject: -0.26 },
  logLength: { fact: -1.5, story: -0.9, subject: -1.05 },
  logLengthSquared: { fact: -1.18, story: -1.42, subject: -0.45 },
} satisfies Record<string, Record<Intent, number>>;
const SHARED_ODDS = { byNamedSpeaker: 2.8, longerInLongRecording: 0.68, longerIfNotAsked: 1 };
const USUAL_SECONDS = { passage: 45, recording: 600 };
const LONGEST = { seconds: 900, units: 80 };
/** The lengths of the recordings on which the odds were found. */
const RECORDING_SECONDS = { least: 200, most: 2400 };
/** A passage holds no longer silence than this, and its silences together are no larger a share of it. */
const SILENCE = { seconds: 20, share: 0.2 };
/** A span far from what the models favour keeps a little chance. */
const LEAST_SHARE = 0.02;
/** Under 1, it leans towards the likeliest spans. */
const TEMPERATURE = 0.8;
const SAMPLES = 100;
/** What it is worth, beside overlap, that the middle of the span given is in the true passage. */
const ON_TARGET = 0.4;

/** Gives the sum of any span of `values` in one step. */
function totalsOf(values: number[]): (first: number, last: number) => number {
  const running = new Float64Array(values.length + 1);
  for (let n = 0; n < values.length; n++) running[n + 1] = running[n]! + values[n]!;
  return (first, last) => running[last + 1]! - running[first]!;
}

/** Each unit's share of the reranker's belief. */
function rerankerShares({ discourse, candidates }: Recording): number[] {
  const beliefs = discourse.units.map(() => 0);
  for (const { window, logit } of candidates) {
    for (let n = window.first; n <= window.last; n++)
      beliefs[n]! += Math.exp(logit / 2) / (window.last - window.first + 1);
  }
  const all = sum(beliefs);
  return beliefs.map((belief) => belief / all);
}

/** The query's terms that the recording holds, each with its weight and its count in any span. */
function termsIn({ discourse: { units, lines } }: Recording, matches: TermMatches) {
  const held = matches.terms
    .map((_, n) => units.map((unit) => unit.lines.filter(({ id }) => matches.bitsOf(id) & (1 << n)).length))
    .map((counts) => ({ count: totalsOf(counts), total: sum(counts) }))
    .filter(({ total }) => total > 0);
  const allWeight = sum(held.map(({ total }) => termWeight(total, lines.length)));
  const allTerms = sum(units.map(({ length }) => length));
  return held.map(({ count, total }) => ({
    count,
    weight: termWeight(total, lines.length) / allWeight,
    rate: total / allTerms,
  }));
}

/** Every span that touches a window that was read. `keys` is each line's chance of being the one that answers. */
export function weighExtents(
  recording: Recording,
  { intent: asked, isAsked }: Question,
  matches: TermMatches,
  keys: number[],
): Extent[] {
  const { discourse, cosines, named } = recording;
  const [units, turns] = [discourse.units, discourse.turns()];
  const intent = asked === 'fact' && named.length > 0 ? 'story' : asked;
  const odds = Object.fromEntries(Object.entries(ODDS).map(([name, own]) => [name, own[intent]])) as Record<
    keyof typeof ODDS,
    number
  >;
  const meanings = standardise(units.map((unit) => meaningOf(unit, cosines)));
  const length = totalsOf(units.map((unit) => unit.length));
  const byLength = totalsOf(
    units.map(
      (unit, n) =>
        odds.meaning * meanings[n]! * unit.length +
        SHARED_ODDS.byNamedSpeaker *
          sum(unit.lines.map((line) => (named.includes(line.speaker!) ? line.length : 0))),
    ),
  );
  const share = totalsOf(rerankerShares(recording));
  const keyShare = totalsOf(units.map(({ lines }) => sum(lines.map(({ index }) => keys[index]!))));
  const turned = totalsOf(turns.map((turn) => Math.max(0, turn)));
  const edges = turns.map((turn, n) =>
    n % units.length === 0 ? odds.atEndOfSpeech : odds.turnAtEdges * turn,
  );
  const terms = termsIn(recording, matches);
  const scale = Math.log(
    clamp(units.at(-1)!.end, RECORDING_SECONDS.least, RECORDING_SECONDS.most) / USUAL_SECONDS.recording,
  );
  const logLengthOdds =
    odds.logLength +
    SHARED_ODDS.longerInLongRecording * scale +
    (isAsked ? 0 : SHARED_ODDS.longerIfNotAsked * Math.max(0, scale + Math.LN2));

  const extents: Extent[] = [];
  for (let first = 0; first < units.length; first++) {
    const limit = Math.min(units.length, first + LONGEST.units);
    if (share(first, limit - 1) === 0) continue;
    const { start } = units[first]!;
    const opening =
      edges[first]! +
      odds.termsAtStart * sum(terms.map(({ weight, count }) => count(first, first) && weight));
    for (let last = first, end = start, silence = 0; last < limit; last++) {
      const gap = units[last]!.start - end;
      if (gap > SILENCE_SECONDS) silence += gap;
      end = Math.max(end, units[last]!.end);
      const seconds = Math.max(1, end - start);
      if (last > first && (seconds > LONGEST.seconds || gap > SILENCE.seconds)) break;
      if (share(first, last) === 0 || silence > SILENCE.share * seconds) continue;
      const logLength = Math.log(seconds / USUAL_SECONDS.passage);
      let total =
        opening +
        edges[last + 1]! +
        odds.logRerankerShare * Math.log(share(first, last) + LEAST_SHARE) +
        odds.logKeyShare * Math.log(keyShare(first, last) + LEAST_SHARE) +
        byLength(first, last) / length(first, last) +
        (odds.turnsInside * turned(first + 1, last)) / Math.sqrt(last - first + 1) +
        (logLengthOdds + odds.logLengthSquared * logLength) * logLength;
      for (const { weight, count, rate } of terms) {
        const density = (count(first, last) + 0.1) / (rate * length(first, last) + 0.1);
        total += odds.termDensity * weight * Math.log(0.5 + 0.5 * density);
      }
      extents.push({ first, last, start, end, chance: Math.exp(total / TEMPERATURE) });
    }
  }
  const all = sum(extents.map(({ chance }) => chance));
  for (const extent of extents) extent.chance /= all;
  return extents;
}

const holdsMiddleOf = ({ start, end }: Range, other: Range) =>
  2 * start <= other.start + other.end && other.start + other.end <= 2 * end;

/** The best of `extents` to give. Its chance is that of all the extents that hold its middle. */
export function bestExtent(extents: Extent[]): Extent | undefined {
  // Evenly spaced samples stand for the whole distribution.
  const step = sum(extents.map(({ chance }) => chance)) / SAMPLES;
  const samples: Extent[] = [];
  for (let n = 0, reached = 0; n < extents.length; n++) {
    for (reached += extents[n]!.chance; (samples.length + 0.5) * step < reached;) samples.push(extents[n]!);
  }
  const worths = samples.map((given) => {
    let worth = 0;
    for (const truth of samples) {
      const shared = Math.min(given.end, truth.end) - Math.max(given.start, truth.start);
      if (shared <= 0) continue;
      const whole = Math.max(given.end, truth.end) - Math.min(given.start, truth.start);
      worth += shared / whole + (holdsMiddleOf(truth, given) ? ON_TARGET : 0);
    }
    return worth;
  });
  const best = samples[worths.indexOf(Math.max(...worths))];
  return best && { ...best, chance: step * samples.filter((truth) => holdsMiddleOf(truth, best)).length };
}
