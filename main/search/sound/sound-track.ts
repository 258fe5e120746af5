import { SLICES_PER_STEP, type UnpackedSteps, unpackSteps } from '../../library/sound-passages.ts';
import type { Passage } from '../../library/sounds-and-lines.ts';
import type { SoundClass } from './sound-classes.ts';

/** The probability at which a class is as likely there as not. The model is shy of its narrow classes. */
const EVEN_ODDS = { narrow: 0.1, broad: 0.3 };

/** Passages that follow one another, as heard by someone who listens for certain classes. */
export class SoundTrack {
  /** In steps. */
  readonly length: number;
  /** For each slice, decibels above silence. */
  readonly levels: Uint8Array;
  /** For each step, the best of the wanted classes as a multiple of its even odds, and that class's index. */
  readonly strengths: Float32Array;
  readonly strongest: Uint16Array;
  readonly #steps: UnpackedSteps;

  /** `wanted` holds each wanted class at its own index. */
  constructor(passages: Passage[], wanted: (SoundClass | undefined)[]) {
    this.#steps = unpackSteps(Buffer.concat(passages.map(({ vector }) => vector)));
    const { count, levels, firsts, classes, probabilities } = this.#steps;
    this.length = count;
    this.levels = levels;
    this.strengths = new Float32Array(count);
    this.strongest = new Uint16Array(count);
    for (let step = 0; step < count; step++) {
      for (let entry = firsts[step]!; entry < firsts[step + 1]!; entry++) {
        const soundClass = wanted[classes[entry]!];
        if (!soundClass) continue;
        const strength = probabilities[entry]! / (soundClass.isBroad ? EVEN_ODDS.broad : EVEN_ODDS.narrow);
        if (strength <= this.strengths[step]!) continue;
        this.strengths[step] = strength;
        this.strongest[step] = soundClass.index;
      }
    }
  }

  loudest(start: number, end = start + 1): number {
    let level = 0;
    const last = Math.min(end, this.length) * SLICES_PER_STEP;
    for (let at = Math.max(0, start) * SLICES_PER_STEP; at < last; at++)
      level = Math.max(level, this.levels[at]!);
    return level;
  }

  /** Tells how like these steps any other sounds: the cosine of the square roots of all their probabilities. */
  likenessTo(start: number, end: number): (step: number) => number {
    const { firsts, classes, probabilities } = this.#steps;
    const own = new Map<number, number>();
    for (let entry = firsts[start]!; entry < firsts[end]!; entry++)
      own.set(classes[entry]!, (own.get(classes[entry]!) ?? 0) + Math.sqrt(probabilities[entry]!));
    let ownSquares = 0;
    for (const value of own.values()) ownSquares += value * value;
    return (step) => {
      let shared = 0;
      let squares = 0;
      for (let entry = firsts[step]!; entry < firsts[step + 1]!; entry++) {
        shared += Math.sqrt(probabilities[entry]!) * (own.get(classes[entry]!) ?? 0);
        squares += probabilities[entry]!;
      }
      return shared / (Math.sqrt(squares * ownSquares) || 1);
    };
  }
}
