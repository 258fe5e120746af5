import type { Channel } from '../base/evidence.ts';
import type { Range } from '../time/ranges.ts';

/** One cause of a moment's being found. */
export interface Reason extends Range {
  kind: Channel | 'name' | 'place' | 'date';
  /** The words spoken or shown, the sound's name, the file's name or the place. */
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
  /** Moments that look nearly the same share this number, so that a display can fold them together. */
  look?: number;
}

export interface SearchResult {
  /** Best first. Empty when nothing matches. */
  moments: Moment[];
  /** Best first: what came near, or holds only some parts of the query. */
  weaker: Moment[];
  /** What the user should know about this search, such as a channel whose model is missing. */
  notes: string[];
}
