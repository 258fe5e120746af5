import type { Channel } from '../base/evidence.ts';
import type { Job } from '../base/job.ts';
import type { Range } from '../time/ranges.ts';
import type { Key } from './moment.ts';

/** Scores estimate the chance that an editor wanted the range, so they compare across channels, queries and files. */
export const MATCH_SCORE = 0.5;
/** Below this, a range is not worth showing even as a weaker result. */
export const WEAKEST_SCORE = 0.05;

/** A range in which one channel holds what was asked for. */
export interface Hit extends Range {
  assetId: number;
  channel: Channel;
  score: number;
  /** What matched, for the user to read: the words spoken or shown, or the name of the sound. */
  text?: string;
  key?: Key;
  /** A unit vector of what the picture shows, by which like takes are told. */
  look?: Float32Array;
  /** The query's own words were said, and enough of them that nothing else can have been meant. */
  verbatim?: true;
}

/** The assets to look in. Undefined means the whole library. */
export type Scope = ReadonlySet<number> | undefined;

export interface ChannelQuery {
  /** The user's words, without those that only named the channel ("the sound of"). */
  text: string;
  /** The words were in quotation marks. */
  exact: boolean;
  /** The user named this channel, by a phrase or by choosing it, so no other is being asked. */
  named: boolean;
  scope: Scope;
  /** Leave out slow steps: the user is still typing. */
  quick?: boolean;
  /** A file's lesser answers are matches too, since their order or the query's other parts will choose among them. */
  every?: boolean;
}

export interface ChannelSearch {
  /** Every range that scores at least `WEAKEST_SCORE`, in any order. */
  find(query: ChannelQuery, job: Job): Promise<Hit[]>;
}

/** How many of something to look at. A quick search is followed by a full one, and need only fill the screen. */
export const budgetOf = (full: number, quick?: boolean): number => (quick ? Math.ceil(full / 4) : full);
