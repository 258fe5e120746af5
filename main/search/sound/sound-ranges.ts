import { scanSteps, SLICES_PER_STEP, STEP_SECONDS } from '../../library/sound-passages.ts';
import type { Passage } from '../../library/sounds-and-lines.ts';
import { groupNearby, mergeRanges, type Range } from '../../time/ranges.ts';
import type { SoundClass } from './sound-names.ts';

/** The probability at which a class is as likely there as not. The model is shy of its narrow classes. */
const EVEN_ODDS = { narrow: 0.1, broad: 0.3 };
/** Evidence is averaged over the audible steps this far to each side. */
const SMOOTHING_STEPS = 2;
/** A range grows from steps with at least this share of even odds. */
const SEED = 0.4;
/** It grows over steps whose classes are this like its own, for so many steps at most. */
const ALIKE = 0.55;
const REACH_STEPS = 12;
/** Repeats are one range across a pause this long, and across other sound for less. */
const LONGEST_PAUSE_STEPS = 10;
const LONGEST_INTERRUPTION_STEPS = 4;
/** This many decibels below a sound's peak, it has stopped. */
const FADED = 40;
/** A step of this many decibels between slices is where a sound starts or stops. */
const ONSET = 10;

export interface SoundRange extends Range {
  soundClass: SoundClass;
  /** The chance that the class is heard. */
  chance: number;
}

/** Passages end to end. Here a `Range` counts steps. */
class Track {
  readonly levels: number[] = [];
  /** For each step, the best of the wanted classes as a multiple of its even odds, and that class. */
  readonly strengths: Float32Array;
  readonly strongest: SoundClass[] = [];
  readonly #passages: Passage[];
  readonly #firstSteps: number[];
  #profiles?: Map<number, number>[];

  constructor(passages: Passage[], wanted: (SoundClass | undefined)[]) {
    const { start } = passages[0]!;
    this.#passages = passages;
    this.#firstSteps = passages.map((passage) => Math.round((passage.start - start) / STEP_SECONDS));
    this.strengths = new Float32Array(Math.ceil((passages.at(-1)!.end - start) / STEP_SECONDS - 1e-6));
    for (const [n, { vector }] of passages.entries()) {
      const first = this.#firstSteps[n]!;
      const levels = scanSteps(vector, (step, index, probability) => {
        const soundClass = wanted[index];
        if (!soundClass) return;
        const strength = probability / EVEN_ODDS[soundClass.isBroad ? 'broad' : 'narrow'];
        if (!(strength > this.strengths[first + step]!)) return;
        this.strengths[first + step] = strength;
        this.strongest[first + step] = soundClass;
      });
      this.levels.push(...levels);
    }
  }

  loudest(start: number, end = start + 1): number {
    let level = 0;
    for (let at = Math.max(0, start * SLICES_PER_STEP); at < end * SLICES_PER_STEP; at++)
      level = Math.max(level, this.levels[at] ?? 0);
    return level;
  }

  /** All the classes of a step, by the square roots of their probabilities. */
  profile(step: number): Map<number, number> {
    this.#profiles ??= [];
    if (!this.#profiles[step]) {
      const n = this.#firstSteps.findLastIndex((first) => first <= step);
      const profile = (this.#profiles[step] = new Map<number, number>());
      const wanted = step - this.#firstSteps[n]!;
      scanSteps(this.#passages[n]!.vector, (at, index, probability) => {
        if (at === wanted) profile.set(index, Math.sqrt(probability));
      });
    }
    return this.#profiles[step];
  }
}

const stepsOf = ({ start, end }: Range) => Array.from({ length: end - start }, (_, n) => start + n);

/** The mean strength of the steps in which there is something to hear. */
function meanStrength(track: Track, start: number, end: number): number {
  const floor = Math.max(0, track.loudest(start, end) - FADED);
  let [sum, count] = [0, 0];
  for (let step = Math.max(0, start); step < Math.min(end, track.strengths.length); step++) {
    if (track.loudest(step) <= floor) continue;
    sum += track.strengths[step]!;
    count++;
  }
  return sum / Math.max(2, count);
}

function cosine(a: Map<number, number>, b: Map<number, number>): number {
  let shared = 0;
  for (const [index, value] of a) shared += value * (b.get(index) ?? 0);
  return shared / (Math.hypot(...a.values()) * Math.hypot(...b.values()) || 1);
}

/** From the last step of a run in `direction`, the last that still sounds like the run does there. */
function grow(track: Track, edge: number, direction: 1 | -1, length: number): number {
  const own = new Map<number, number>();
  for (let n = 0; n < Math.min(length, 4); n++) {
    for (const [index, value] of track.profile(edge - n * direction))
      own.set(index, value + (own.get(index) ?? 0));
  }
  let reached = edge;
  for (let n = 1; n <= REACH_STEPS; n++) {
    const step = edge + n * direction;
    if (step < 0 || step >= track.strengths.length || Math.abs(step - reached) > 2) break;
    if (cosine(track.profile(step), own) >= ALIKE) reached = step;
  }
  return reached;
}

/** Joins runs that an editor would take for one sound: a dog's barks, a phone's rings. */
function joinRepeats(track: Track, runs: Range[]): Range[] {
  const joined: Range[] = [];
  for (const run of mergeRanges(runs)) {
    const last = joined.at(-1);
    const gap = last && run.start - last.end <= LONGEST_PAUSE_STEPS && { start: last.end, end: run.start };
    const quiet = track.loudest(run.start, run.end) - FADED / 2;
    if (
      gap &&
      stepsOf(gap).filter((step) => track.loudest(step) > quiet).length <= LONGEST_INTERRUPTION_STEPS
    )
      last.end = run.end;
    else joined.push(run);
  }
  return joined;
}

/** The run in slices: without quiet at its ends, and with each edge on a jump in loudness if one is near. */
function edgesOf(track: Track, run: Range): Range {
  const { levels } = track;
  const floor = Math.max(0, track.loudest(run.start, run.end) - FADED);
  const snap = (edge: number, inwards: 1 | -1) => {
    const inside = (at: number) => levels[inwards > 0 ? at : at - 1] ?? 0;
    while (inside(edge) <= floor) edge += inwards;
    let best = { at: edge, jump: ONSET };
    for (let at = edge - SLICES_PER_STEP; at <= edge + SLICES_PER_STEP; at++) {
      const jump = inside(at) - inside(at - inwards) - 2 * Math.abs(at - edge);
      if (jump > best.jump) best = { at, jump };
    }
    return best.at;
  };
  const [start, end] = [snap(run.start * SLICES_PER_STEP, 1), snap(run.end * SLICES_PER_STEP, -1)];
  return { start, end: Math.max(end, start + 1) };
}

function rangesIn(passages: Passage[], wanted: (SoundClass | undefined)[]): SoundRange[] {
  const track = new Track(passages, wanted);
  const smoothed = track.strengths.map((strength, step) =>
    strength >= SEED ? meanStrength(track, step - SMOOTHING_STEPS, step + SMOOTHING_STEPS + 1) : 0,
  );
  const seeds: Range[] = [];
  smoothed.forEach((strength, step) => {
    if (strength < SEED) return;
    if (seeds.at(-1)?.end === step) seeds.at(-1)!.end++;
    else seeds.push({ start: step, end: step + 1 });
  });
  const grownRuns = mergeRanges(seeds, 1).map(({ start, end }) => ({
    start: grow(track, start, -1, end - start),
    end: grow(track, end - 1, 1, end - start) + 1,
  }));
  const timeOf = (slice: number) =>
    Math.min(passages.at(-1)!.end, passages[0]!.start + (slice * STEP_SECONDS) / SLICES_PER_STEP);
  return joinRepeats(track, grownRuns).map((run) => {
    const peak = stepsOf(run).reduce((a, b) => (smoothed[b]! > smoothed[a]! ? b : a));
    const strength = Math.sqrt(smoothed[peak]! * meanStrength(track, run.start, run.end));
    const { start, end } = edgesOf(track, run);
    return {
      start: timeOf(start),
      end: timeOf(end),
      soundClass: track.strongest[peak]!,
      chance: strength ** 2 / (1 + strength ** 2),
    };
  });
}

/** Where any of `classes` is heard in passages of one file. */
export function soundRanges(passages: Passage[], classes: SoundClass[]): SoundRange[] {
  const wanted: SoundClass[] = [];
  for (const soundClass of classes) wanted[soundClass.index] = soundClass;
  return groupNearby(passages, STEP_SECONDS).flatMap((adjoining) => rangesIn(adjoining, wanted));
}
