import type { StageName } from '../base/evidence.ts';
import type { Range } from '../time/ranges.ts';

/** One cause of a moment's being found. */
export interface Reason extends Range {
  kind: StageName | 'name' | 'place' | 'date';
  /** The words spoken or shown, the sound's name, the file's name or the place. */
  text?: string;
}

/** The one line or shot of a moment that answers the query. */
export interface Key extends Range {
  text?: string;
}

/** A range of a file that answers a query. */
export interface Moment extends Range {
  assetId: number;
  file: string;
  online: boolean;
  /** The source timecode of its first frame. */
  timecode: string;
  score: number;
  reasons: Reason[];
  key?: Key;
  /** Moments that look nearly the same share this number, so that a display can fold them together. */
  look?: number;
}

/** How a language model came to a deep search's moments, in its own words. */
export interface Reasoning {
  model: string;
  /** What the query is after, and what would be evidence of it. */
  intent: string;
  /** Which passage plays that part, or why none does. */
  narrative: string;
  /** The lines of the screenplay that it chose for the best moment. */
  evidence: (Range & { text: string; isKey: boolean })[];
}

export interface SearchResult {
  /** Best first. Empty when nothing matches. */
  moments: Moment[];
  /** Best first: what came near, or holds only some parts of the query. */
  weaker: Moment[];
  /** What the user should know about this search, such as a channel whose model is missing. */
  notes: string[];
  reasoning?: Reasoning;
}
