import { SOUND_CLASSES } from '../../../native-models/adapters/sound.ts';
import { SLICES_PER_STEP, STEP_SECONDS } from '../../library/sound-passages.ts';
import type { Passage } from '../../library/sounds-and-lines.ts';
import { groupNearby, mergeRanges, type Range } from '../../time/ranges.ts';
import type { SoundClass } from './sound-classes.ts';
import { SoundTrack } from './sound-track.ts';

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

// Until its edges are found, a `Range` here counts steps.

/** The mean strength of the steps in which there is something to hear. A lone step is not trusted in full. */
function meanStrength(track: SoundTrack, start: number, end: number): number {
  const floor = Math.max(0, track.loudest(start, end) - FADED);
  let sum = 0;
  let count = 0;
  for (let step = Math.max(0, start); step < Math.min(end, track.length); step++) {
    if (track.loudest(step) <= floor) continue;
    sum += track.strengths[step]!;
    count++;
  }
  return sum / Math.max(2, count);
}

/** From the last step of a run in `direction`, the last that still sounds as the run does there. */
function grow(track: SoundTrack, edge: number, direction: 1 | -1, length: number): number {
  const inner = edge - direction * Math.min(length - 1, 3);
  const likeness = track.likenessTo(Math.min(edge, inner), Math.max(edge, inner) + 1);
  let reached = edge;
  for (let n = 1; n <= REACH_STEPS; n++) {
    const step = edge + n * direction;
    if (step < 0 || step >= track.length || Math.abs(step - reached) > 2) break;
    if (likeness(step) >= ALIKE) reached = step;
  }
  return reached;
}

/** Joins runs that an editor would take for one sound: a dog's barks, a phone's rings. */
function joinRepeats(track: SoundTrack, runs: Range[]): Range[] {
  const joined: Range[] = [];
  for (const run of mergeRanges(runs)) {
    const last = joined.at(-1);
    let interruption = Infinity;
    if (last && run.start - last.end <= LONGEST_PAUSE_STEPS) {
      const quiet = track.loudest(run.start, run.end) - FADED / 2;
      interruption = 0;
      for (let step = last.end; step < run.start; step++) if (track.loudest(step) > quiet) interruption++;
    }
    if (interruption <= LONGEST_INTERRUPTION_STEPS) last!.end = run.end;
    else joined.push(run);
  }
  return joined;
}

/** The run in slices: without quiet at its ends, and with each edge on a jump in loudness if one is near. */
function edgesOf(track: SoundTrack, run: Range): Range {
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
  const track = new SoundTrack(passages, wanted);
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
    let peak = run.start;
    for (let step = peak; step < run.end; step++) if (smoothed[step]! > smoothed[peak]!) peak = step;
    const strength = Math.sqrt(smoothed[peak]! * meanStrength(track, run.start, run.end));
    const { start, end } = edgesOf(track, run);
    return {
      start: timeOf(start),
      end: timeOf(end),
      soundClass: wanted[track.strongest[peak]!]!,
      chance: strength ** 2 / (1 + strength ** 2),
    };
  });
}

/** Where any of `classes` is heard in passages of one file. */
export function soundRanges(passages: Passage[], classes: SoundClass[]): SoundRange[] {
  const wanted = Array.from<SoundClass | undefined>({ length: SOUND_CLASSES });
  for (const soundClass of classes) wanted[soundClass.index] = soundClass;
  return groupNearby(passages, STEP_SECONDS).flatMap((adjoining) => rangesIn(adjoining, wanted));
}
