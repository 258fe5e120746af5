import type { Range } from '../time/ranges.ts';

/** One thing to do. A step of a recording has a range, and a step of a written guide has none. */
export interface Step extends Partial<Range> {
  /** A short instruction. */
  text: string;
  /** Set if the user wrote `text`. */
  renamed?: true;
  /** All that is said or written of it. */
  detail: string;
  /** The time of the frame that shows it best. */
  still?: number;
  /** As "File > Save As". */
  menus: string[];
  /** As "Ctrl+Shift+S". */
  shortcuts: string[];
}

/** Steps count from 1. */
export interface GuideProgress {
  /** The step that the user is on or has just done. Zero before the first. */
  reached: number;
  skipped: number[];
}
