import { addTo, dot, normalise } from '../../../native-models/vectors.ts';
import { clamp, mean, sum } from '../../base/numbers.ts';
import type { StoredEvidence } from '../../library/evidence.ts';
import { termsOf } from '../../library/terms.ts';
import { type Range, spanOf } from '../../time/ranges.ts';
import { type Track, vectorAt } from '../vectors/slab.ts';

export interface Line extends Range, Pick<StoredEvidence, 'id' | 'speaker' | 'language'> {
  text: string;
  /** Its place among the discourse's lines, and among the track's rows. */
  index: number;
  row: number;
  /** Its number of terms. */
  length: number;
}

/** Lines that follow each other. Their meaning is the sum of their vectors, each weighted by its length. */
interface Run {
  lines: Line[];
  length: number;
  /** What brings that sum to unit length. */
  scale: number;
}

/** The smallest piece that a passage is made of: a sentence, or a few short ones. */
type Unit = Run & Range;

/** Units from `first` to `last`, both included. */
export interface Span {
  first: number;
  last: number;
}

/** A span of a size that the reranker reads well. */
export type Window = Run & Span;

/** One recording's speech, laid out without knowing the query. */
export interface Discourse {
  assetId: number;
  lines: Line[];
  units: Unit[];
  /** Each overlaps the next by half. */
  windows: Window[];
  /** How strongly a new topic seems to start at each unit, and one more for the end. Zero is usual. */
  turns(): number[];
}

const UNITS_A_RECORDING = 160;
const WINDOWS_A_RECORDING = 45;
const UNIT_TERMS = { least: 6, most: 40 };
const WINDOW_TERMS = { least: 50, most: 130 };
/** A gap longer than this is a silence, and no longer a pause. */
export const SILENCE_SECONDS = 4;
const WINDOW_SILENCE_SECONDS = 10;

const OPENS_TOPIC =
  /^(now|next|so|ok|okay|alright|all right|right|well|first|second|finally|another|lets|let us|anyway|meanwhile|one day|moving on|to|if you|in this)\b/;
const CONTINUES =
  /^(and|but|or|because|this|that|thats|these|those|it|its|they|he|she|then|which|yeah|yes|no)\b/;

export function standardise(values: number[]): number[] {
  const usual = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - usual) ** 2))) + 1e-6;
  return values.map((value) => (value - usual) / spread);
}

/** Vectors in one buffer, since making hundreds takes longer than filling them. */
function blankVectors(count: number, width: number): Float32Array[] {
  const all = new Float32Array(count * width);
  return Array.from({ length: count }, (_, n) => all.subarray(n * width, (n + 1) * width));
}

const inverseLength = (vector: Float32Array) => 1 / (Math.sqrt(dot(vector, vector)) + 1e-6);

function linesOf(track: Track, evidence: StoredEvidence[]): Line[] {
  const rows = new Map<number, number>();
  for (let row = 0; row < track.ids.length; row++) rows.set(track.ids[row]!, row);
  return evidence
    .filter(({ id }) => rows.has(id))
    .map(({ id, start, end, text = '', speaker, language }, index) => {
      const length = Math.max(1, termsOf(text).length);
      return { id, start, end, text, speaker, language, index, row: rows.get(id)!, length };
    });
}

function groupLines(lines: Line[]): Line[][] {
  const wanted = clamp(
    sum(lines.map(({ length }) => length)) / UNITS_A_RECORDING,
    UNIT_TERMS.least,
    UNIT_TERMS.most,
  );
  const groups: Line[][] = [];
  let [length, end] = [Infinity, 0];
  for (const line of lines) {
    if (length >= wanted || line.start - end > SILENCE_SECONDS) {
      groups.push([]);
      length = 0;
    }
    groups.at(-1)!.push(line);
    length += line.length;
    end = Math.max(end, line.end);
  }
  return groups;
}

const goesOn = (units: Unit[], n: number) =>
  n >= 0 && n + 1 < units.length && units[n + 1]!.start - units[n]!.end <= WINDOW_SILENCE_SECONDS;

function windowsOf(units: Unit[], meanings: Float32Array[]): Window[] {
  const wanted = clamp(
    sum(units.map(({ length }) => length)) / WINDOWS_A_RECORDING,
    WINDOW_TERMS.least,
    WINDOW_TERMS.most,
  );
  const windows: Window[] = [];
  const meaning = new Float32Array(meanings[0]?.length ?? 0);
  for (let first = 0; first < units.length;) {
    let [last, length] = [first, units[first]!.length];
    while (length < wanted && goesOn(units, last)) length += units[++last]!.length;
    const lines = units.slice(first, last + 1).flatMap((unit) => unit.lines);
    meaning.fill(0);
    for (let n = first; n <= last; n++) addTo(meaning, meanings[n]!);
    windows.push({ first, last, lines, length, scale: inverseLength(meaning) });
    first = goesOn(units, last) ? first + Math.max(1, (last - first + 1) >> 1) : last + 1;
  }
  return windows;
}

/** At each edge between units, how unlike the meanings on its two sides are, looking about `reach` units each way. */
function changesOfMeaning(directions: Float32Array[], reach: number): number[] {
  const fading = Math.exp(-1 / reach);
  const ahead = blankVectors(directions.length + 1, directions[0]!.length);
  for (let n = directions.length - 1; n > 0; n--)
    addTo(addTo(ahead[n]!, directions[n]!), ahead[n + 1]!, fading);
  const behind = ahead[0]!;
  return standardise(
    ahead.slice(1, -1).map((next, n) => {
      addTo(addTo(behind, behind, fading - 1), directions[n]!);
      return -dot(next, behind) * inverseLength(next) * inverseLength(behind);
    }),
  );
}

function turnsOf(track: Track, units: Unit[]): number[] {
  const directions = meaningsOf(
    track,
    units.map(({ lines }) => lines),
  ).map(normalise);
  // What the whole recording is about says nothing of where its topics change.
  const common = directions.reduce(
    (total, own) => addTo(total, own, 1 / units.length),
    new Float32Array(track.width),
  );
  for (const direction of directions) normalise(addTo(direction, common, -1));
  const [near, far] = [changesOfMeaning(directions, 2), changesOfMeaning(directions, 4)];
  const pauses = units.slice(1).map(({ start }, n) => Math.log(0.3 + clamp(start - units[n]!.end, 0, 5)));
  const usualPause = mean(pauses);
  const inner = pauses.map((pause, n) => {
    const opening = termsOf(units[n + 1]!.lines[0]!.text)
      .slice(0, 2)
      .join(' ');
    const wording = Number(OPENS_TOPIC.test(opening)) - Number(CONTINUES.test(opening));
    return 0.3 * near[n]! + 0.15 * far[n]! + 0.4 * (pause - usualPause + wording);
  });
  return [0, ...inner, 0];
}

/** Most recordings are ruled out before their turns are needed. */
function turnsWhenWanted(track: Track, units: Unit[]): () => number[] {
  let turns: number[] | undefined;
  return () => (turns ??= turnsOf(track, units));
}

function meaningsOf(track: Track, groups: Line[][]): Float32Array[] {
  const vector = new Float32Array(track.width);
  return blankVectors(groups.length, track.width).map((meaning, n) => {
    for (const { row, length } of groups[n]!) addTo(meaning, vectorAt(track, row, vector), length);
    return meaning;
  });
}

export function discourseOf(track: Track, evidence: StoredEvidence[]): Discourse {
  const lines = linesOf(track, evidence);
  const groups = groupLines(lines);
  const meanings = meaningsOf(track, groups);
  const units = groups.map((own, n) => ({
    ...spanOf(own),
    lines: own,
    length: sum(own.map(({ length }) => length)),
    scale: inverseLength(meanings[n]!),
  }));
  return {
    assetId: track.assetId,
    lines,
    units,
    windows: windowsOf(units, meanings),
    turns: turnsWhenWanted(track, units),
  };
}

/** As if all were on one topic. Finding the turns is a third of a search's own work, and only moves a passage's edges. */
export const withoutTurns = (discourse: Discourse): Discourse => ({
  ...discourse,
  turns: () => Array<number>(discourse.units.length + 1).fill(0),
});

/** The span, out to the nearest long silence on each side. */
export function talkAround({ units }: Discourse, { first, last }: Span): Span {
  while (goesOn(units, first - 1)) first--;
  while (goesOn(units, last)) last++;
  return { first, last };
}

export const linesIn = ({ lines, units }: Discourse, { first, last }: Span): Line[] =>
  lines.slice(units[first]!.lines[0]!.index, units[last]!.lines.at(-1)!.index + 1);

/** The cosine of the query with a run of lines as a whole, from its cosine with each of the track's rows. */
export function meaningOf({ lines, scale }: Run, cosines: Float32Array): number {
  let product = 0;
  for (const { row, length } of lines) product += cosines[row]! * length;
  return product * scale;
}
