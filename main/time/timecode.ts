import type { Rational } from './rational.ts';

/** The label of a file's first frame. */
export interface StartTimecode {
  /** Frames since midnight. */
  frames: number;
  rate: Rational;
  dropFrame: boolean;
}
