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

/** Packed steps laid out for speed, since a search reads tens of thousands. */
export interface UnpackedSteps {
  count: number;
  levels: Uint8Array;
  /** Step n's classes and their probabilities are those from `firsts[n]` up to `firsts[n + 1]`. */
  firsts: Uint32Array;
  classes: Uint16Array;
  probabilities: Float32Array;
}

/** Passages that follow one another may be joined first. */
export function unpackSteps(packed: Uint8Array | Int8Array): UnpackedSteps {
  const bytes = new Uint8Array(packed.buffer, packed.byteOffset, packed.length);
  let count = 0;
  for (let at = SLICES_PER_STEP; at < bytes.length; at += 2 * bytes[at]! + 1 + SLICES_PER_STEP) count++;
  const entries = (bytes.length - count * (SLICES_PER_STEP + 1)) / 2;
  const levels = new Uint8Array(count * SLICES_PER_STEP);
  const firsts = new Uint32Array(count + 1);
  const classes = new Uint16Array(entries);
  const probabilities = new Float32Array(entries);
  for (let step = 0, at = 0, entry = 0; step < count; firsts[++step] = entry) {
    for (let slice = 0; slice < SLICES_PER_STEP; slice++)
      levels[step * SLICES_PER_STEP + slice] = bytes[at++]!;
    for (let left = bytes[at++]!; left > 0; left--, at += 2, entry++) {
      const root = (bytes[at + 1]! & GRADES) / GRADES;
      classes[entry] = (bytes[at]! << 2) | (bytes[at + 1]! >> 6);
      probabilities[entry] = root * root;
    }
  }
  return { count, levels, firsts, classes, probabilities };
}
