/** The sound model's step: it hears two at once. */
export const STEP_SECONDS = 0.48;
/** Loudness is kept at this finer grain, for edges. */
export const SLICES_PER_STEP = 4;

/** What was heard in one step of a passage. */
export interface SoundStep {
  /** For each slice of the step, decibels above silence. */
  levels: number[];
  /** The likeliest classes in a window centred on the step, with their probabilities. */
  classes: [soundClass: number, probability: number][];
}

/** Probabilities are kept as square roots in six bits, beside ten for the class. */
const GRADES = 63;

export function packSteps(steps: SoundStep[]): Int8Array {
  const bytes = steps.flatMap(({ levels, classes }) => [
    ...levels,
    classes.length,
    ...classes.flatMap(([soundClass, probability]) => {
      const packed = (soundClass << 6) | Math.round(Math.sqrt(probability) * GRADES);
      return [packed >> 8, packed];
    }),
  ]);
  return Int8Array.from(bytes);
}

/** Calls `visit` for each class of each step, and returns every slice's level. Searches read thousands of passages. */
export function scanSteps(
  bytes: Uint8Array | Int8Array,
  visit: (step: number, soundClass: number, probability: number) => void,
): number[] {
  const levels: number[] = [];
  for (let at = 0, step = 0; at < bytes.length; step++) {
    for (let slice = 0; slice < SLICES_PER_STEP; slice++) levels.push(bytes[at++]!);
    for (let left = bytes[at++]!; left > 0; left--, at += 2) {
      const packed = ((bytes[at]! & 0xff) << 8) | (bytes[at + 1]! & 0xff);
      visit(step, packed >> 6, ((packed & GRADES) / GRADES) ** 2);
    }
  }
  return levels;
}
