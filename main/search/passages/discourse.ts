import { dot } from '../../../native-models/vectors.ts';
import type { StoredEvidence } from '../../library/evidence.ts';
import { termsOf } from '../../library/terms.ts';
import { type Range, spanOf } from '../../time/ranges.ts';
import { type Track, vectorAt } from '../vector-index.ts';
import { isCommonWord } from '../words.ts';

/** The smallest piece that a passage is made of: a sentence, or a few short ones. */
export interface Unit extends Range {
  lines: (StoredEvidence & { length: number })[];
  /** Its number of terms. */
  length: number;
  /** The sum of its lines' vectors, each weighted by its length. */
  meaning: Float32Array;
}

/** Units from `first` to `last`, both included. */
export interface Span {
  first: number;
  last: number;
}

/** One recording's speech, laid out without knowing the query. */
export interface Discourse {
  assetId: number;
  units: Unit[];
  /** Overlapping spans of a size that the reranker reads well. */
  windows: (Span & { meaning: Float32Array })[];
  /** How strongly a new topic seems to start at each unit, and one more for the end. Zero is usual. */
  turns: number[];
}

const UNITS_A_RECORDING = 160;
const WINDOWS_A_RECORDING = 45;
const UNIT_TERMS = { least: 6, most: 40 };
const WINDOW_TERMS = { least: 50, most: 130 };
/** Speech on the two sides of so long a silence is never one unit or one window. */
const SILENCE_SECONDS = 10;

const OPENS_TOPIC =
  /^(now|next|so|ok|okay|alright|all right|right|well|first|second|finally|another|lets|let us|anyway|meanwhile|one day|moving on|to|if you|in this)\b/;
const CONTINUES =
  /^(and|but|or|because|this|that|thats|these|those|it|its|they|he|she|then|which|yeah|yes|no)\b/;
const HESITATIONS = /\b(u[hm]+|m[mh]+(-hmm)?|hmm+|erm)\b\s*[,.]?\s*/gi;

const clamp = (value: number, { least, most }: { least: number; most: number }) =>
  Math.min(most, Math.max(least, value));
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function standardise(values: number[]): number[] {
  const mean = sum(values) / values.length;
  const spread = Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length) + 1e-6;
  return values.map((value) => (value - mean) / spread);
}

function addTo(total: Float32Array, vector: Float32Array, factor = 1): Float32Array {
  for (let n = 0; n < total.length; n++) total[n]! += vector[n]! * factor;
  return total;
}

const blend = (vectors: Float32Array[], factor: (vector: Float32Array) => number = () => 1) =>
  vectors.reduce(
    (total, vector) => addTo(total, vector, factor(vector)),
    new Float32Array(vectors[0]!.length),
  );
const inverseLength = (vector: Float32Array) => 1 / (Math.sqrt(dot(vector, vector)) + 1e-6);

function unitsOf(track: Track, lines: StoredEvidence[]): Unit[] {
  const byId = new Map(
    lines.map((line) => [line.id, { ...line, length: Math.max(1, termsOf(line.text ?? '').length) }]),
  );
  const wanted = clamp(sum([...byId.values()].map(({ length }) => length)) / UNITS_A_RECORDING, UNIT_TERMS);
  const units: Unit[] = [];
  for (const [row, id] of track.ids.entries()) {
    const line = byId.get(id);
    if (!line) continue;
    const before = units.at(-1);
    if (!before || before.length >= wanted || line.start - before.end > SILENCE_SECONDS) {
      units.push({
        start: line.start,
        end: line.end,
        lines: [],
        length: 0,
        meaning: new Float32Array(track.width),
      });
    }
    const unit = units.at(-1)!;
    unit.lines.push(line);
    unit.length += line.length;
    unit.end = Math.max(unit.end, line.end);
    addTo(unit.meaning, vectorAt(track, row), line.length);
  }
  return units;
}

function windowsOf(units: Unit[]): Discourse['windows'] {
  const wanted = clamp(sum(units.map(({ length }) => length)) / WINDOWS_A_RECORDING, WINDOW_TERMS);
  const goesOn = (n: number) =>
    n + 1 < units.length && units[n + 1]!.start - units[n]!.end <= SILENCE_SECONDS;
  const windows: Discourse['windows'] = [];
  for (let first = 0; first < units.length;) {
    let last = first;
    for (let length = units[first]!.length; length < wanted && goesOn(last);) length += units[++last]!.length;
    windows.push({ first, last, meaning: blend(units.slice(first, last + 1).map(({ meaning }) => meaning)) });
    first = goesOn(last) ? first + Math.max(1, (last - first + 1) >> 1) : last + 1;
  }
  return windows;
}

/** At each edge between units, how unlike the meanings on its two sides are, looking about `reach` units each way. */
function changesOfMeaning(directions: Float32Array[], reach: number): number[] {
  const fading = Math.exp(-1 / reach);
  const trails = (vectors: Float32Array[]) => {
    let trail: Float32Array = new Float32Array(vectors[0]!.length);
    return vectors.map((vector) => (trail = addTo(vector.slice(), trail, fading)));
  };
  const [behind, ahead] = [trails(directions), trails(directions.toReversed()).reverse()];
  return standardise(
    ahead.slice(1).map((next, n) => -dot(next, behind[n]!) * inverseLength(next) * inverseLength(behind[n]!)),
  );
}

function turnsOf(units: Unit[]): number[] {
  // What the whole recording is about says nothing of where its topics change.
  const common = blend(
    units.map(({ meaning }) => meaning),
    (meaning) => inverseLength(meaning) / units.length,
  );
  const directions = units.map(({ meaning }) => {
    const own = addTo(blend([meaning], inverseLength), common, -1);
    return blend([own], inverseLength);
  });
  const [near, far] = [changesOfMeaning(directions, 2), changesOfMeaning(directions, 4)];
  const pauses = units
    .slice(1)
    .map(({ start }, n) => Math.log(0.3 + clamp(start - units[n]!.end, { least: 0, most: 5 })));
  const usualPause = sum(pauses) / pauses.length;
  const inner = pauses.map((pause, n) => {
    const opening = termsOf(units[n + 1]!.lines[0]!.text ?? '')
      .slice(0, 2)
      .join(' ');
    const wording = Number(OPENS_TOPIC.test(opening)) - Number(CONTINUES.test(opening));
    return 0.3 * near[n]! + 0.15 * far[n]! + 0.4 * (pause - usualPause + wording);
  });
  return [0, ...inner, 0];
}

export function discourseOf(track: Track, lines: StoredEvidence[]): Discourse {
  const units = unitsOf(track, lines);
  return {
    assetId: track.assetId,
    units,
    windows: windowsOf(units),
    turns: units.length > 0 ? turnsOf(units) : [0],
  };
}

export const rangeOf = ({ units }: Discourse, { first, last }: Span): Range =>
  spanOf(units.slice(first, last + 1));

export const textOf = ({ units }: Discourse, { first, last }: Span): string =>
  units
    .slice(first, last + 1)
    .flatMap(({ lines }) => lines.map(({ text }) => text))
    .join(' ');

/** The words as the reranker should read them, or undefined if they are not in English, its only language. */
export function englishOf(discourse: Discourse, span: Span): string | undefined {
  const text = textOf(discourse, span).replace(HESITATIONS, '');
  const language = discourse.units[span.first]!.lines[0]!.language;
  const terms = termsOf(text);
  const isEnglish = language
    ? language.startsWith('en')
    : terms.filter(isCommonWord).length >= 0.18 * terms.length;
  return isEnglish ? text : undefined;
}
