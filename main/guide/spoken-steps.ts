import { dot, toUnitLength } from '../../native-models/vectors.ts';
import { clamp } from '../base/numbers.ts';
import { lengthOf, overlapOf, type Range } from '../time/ranges.ts';
import { type Cues, cuesOf, socialOf } from './line-cues.ts';
import { blend, type Recording, type Scene } from './recording.ts';
import type { Utterance } from './utterance.ts';
import { SOFTWARE_STEMS } from './vocabulary.ts';

// A semi-Markov model gives each run of lines its chance of being a step. The steps returned are those
// that most likely agree with a true one, which is steadier than the single likeliest division.

/** Log odds for each unit of a cue, and what is added to that in a tutorial on software. */
type Weight = [general: number, software?: number];
type Weights = Partial<Record<keyof Cues, Weight>>;

/** Fitted as docs/guide.md says, except for `shows`: that data has no picture. */
const INSIDE: Weights = {
  one: [-0.09],
  action: [0.35, 0.34],
  social: [-0.23],
  verbs: [0.21],
  early: [-0.88, -0.17],
  late: [-1.32],
  words: [-0.46],
  seconds: [0.18],
  shows: [0.5],
};
const BEFORE: Weights = { action: [0.24] };
const FIRST: Weights = {
  one: [-2.02, -0.39],
  action: [0.16, -0.32],
  verbs: [0.2, -0.28],
  opens: [0.35],
  continues: [-0.27],
  intends: [0.15],
  goal: [0.26],
  pause: [0.43],
  slack: [0.29, -0.59],
  novelty: [0.12],
  seconds: [0.26],
  shows: [0.7],
};
const LAST: Weights = { action: [0.16], verbs: [0.28], seconds: [0.09], goal: [-0.48] };
const AFTER: Weights = { action: [0.29], opens: [0.27], pause: [0.46], slack: [0.35], novelty: [0.12] };
const WHOLE = {
  length: [0.48, 0.98],
  lengthSquared: [-0.4, -0.32],
  duration: [-1.18],
  cohesion: [0.88, 0.51],
  lines: [-0.56],
} satisfies Record<string, Weight>;

/** A line that starts with "next" or "step two" is the narrator's own mark, and seldom lies within a step. */
const COUNTED = 1.5;

const MOST_LINES = 24;
const FAINTEST_CHANCE = 0.001;
/** A step is given if its chance of agreeing with a true one is above this. */
const LEAST_AGREEMENT = 0.22;
/** With this share of its lines naming controls, a tutorial is wholly on software. */
const SOFTWARE_SHARE = 0.25;

interface Span extends Range {
  first: number;
  /** The line after its last. */
  after: number;
  score: number;
}

/** Plainly a greeting, an advert or a sign-off, wherever it comes. */
export const isSmallTalk = (line: Utterance): boolean =>
  socialOf(line) > Math.max(0.65, line.roles.action + 0.15);

const logSum = (a: number, b: number) => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

function spansOf(recording: Recording, changes: Scene[]): Span[] {
  const { lines, duration } = recording;
  const onControls = lines.filter(({ stems }) => !stems.isDisjointFrom(SOFTWARE_STEMS)).length;
  const software = Math.min(1, onControls / lines.length / SOFTWARE_SHARE);
  const worth = ([general, extra = 0]: Weight) => general + software * extra;
  const cues = cuesOf(recording, changes);
  const scored = (weights: Weights) =>
    cues.map((cue) =>
      Object.entries(weights).reduce(
        (sum, [name, weight]) => sum + worth(weight) * cue[name as keyof Cues],
        0,
      ),
    );
  const [inside, before, opening, closing, following] = [INSIDE, BEFORE, FIRST, LAST, AFTER].map(scored);
  // What the whole tutorial is about says nothing of which lines belong together.
  const common = blend(lines.map(({ meaning }) => meaning));
  const own = lines.map(({ meaning }) =>
    toUnitLength(meaning.map((value, n) => value - common[n]! / lines.length)),
  );
  // A very short tutorial is a brisk one.
  const usualSeconds = 20 * Math.min(1, duration / 150);
  const base = worth(WHOLE.duration) * Math.log(clamp(duration, 60, 600) / 300);

  return lines.flatMap(({ start }, first) => {
    const spans: Span[] = [];
    const topic = new Float32Array(common.length);
    let sum = base + opening![first]! + (before![first - 1] ?? 0);
    for (let last = first; last < Math.min(lines.length, first + MOST_LINES); last++) {
      if (isSmallTalk(lines[last]!)) break;
      const { end } = lines[last]!;
      const [count, length] = [last - first + 1, Math.log(Math.max(1, end - start) / usualSeconds)];
      for (let n = 0; n < topic.length; n++) topic[n]! += own[last]![n]!;
      sum += inside![last]! + COUNTED * cues[last]!.counts * (last === first ? 1 : -1);
      const score =
        sum +
        closing![last]! +
        (following![last + 1] ?? 0) +
        worth(WHOLE.length) * length +
        worth(WHOLE.lengthSquared) * length ** 2 +
        worth(WHOLE.cohesion) * (Math.sqrt(dot(topic, topic)) - Math.sqrt(count)) +
        worth(WHOLE.lines) * Math.log(count);
      spans.push({ first, after: last + 1, start, end, score });
    }
    return spans;
  });
}

/** The likelier spans, each with its chance in place of its score. */
function withChances(spans: Span[], lines: number): Span[] {
  const from = Map.groupBy(spans, ({ first }) => first);
  const [upTo, onFrom] = [new Float64Array(lines + 1).fill(-Infinity), new Float64Array(lines + 1)];
  upTo[0] = 0;
  for (let n = 0; n < lines; n++) {
    upTo[n + 1] = logSum(upTo[n + 1]!, upTo[n]!);
    for (const { after, score } of from.get(n) ?? []) upTo[after] = logSum(upTo[after]!, upTo[n]! + score);
  }
  for (let n = lines - 1; n >= 0; n--)
    onFrom[n] = (from.get(n) ?? []).reduce(
      (sum, span) => logSum(sum, span.score + onFrom[span.after]!),
      onFrom[n + 1]!,
    );
  return spans
    .map((span) => ({
      ...span,
      score: Math.exp(upTo[span.first]! + span.score + onFrom[span.after]! - onFrom[0]!),
    }))
    .filter(({ score }) => score > FAINTEST_CHANCE);
}

function agreementOf(a: Range, b: Range): number {
  const shared = overlapOf(a, b);
  return clamp((shared / (lengthOf(a) + lengthOf(b) - shared || 1) - 0.3) / 0.4, 0, 1);
}

/** The steps of a narration. `changes` are what comes on screen meanwhile. */
export function spokenSteps(recording: Recording, changes: Scene[]): Range[] {
  const count = recording.lines.length;
  if (count === 0) return [];
  const likely = withChances(spansOf(recording, changes), count);
  const from = Map.groupBy(likely, ({ first }) => first);
  const best = new Float64Array(count + 1);
  const chosen: (Span | undefined)[] = [];
  for (let n = count - 1; n >= 0; n--) {
    best[n] = best[n + 1]!;
    const near = Array.from({ length: 2 * MOST_LINES }, (_, k) => from.get(n - MOST_LINES + k) ?? []).flat();
    for (const span of from.get(n) ?? []) {
      const agreement = near.reduce((sum, other) => sum + other.score * agreementOf(span, other), 0);
      const total = agreement - LEAST_AGREEMENT + best[span.after]!;
      if (total > best[n]!) [best[n], chosen[n]] = [total, span];
    }
  }
  const steps: Range[] = [];
  for (let n = 0; n < count; n = chosen[n]?.after ?? n + 1)
    if (chosen[n]) steps.push({ start: chosen[n]!.start, end: chosen[n]!.end });
  return steps;
}
