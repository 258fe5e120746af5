import type { Channel } from '../base/evidence.ts';
import type { Progress } from '../base/job.ts';
import type { Range } from '../time/ranges.ts';

/** A range of footage that bears on a statement. */
export interface Citation extends Range {
  assetId: number;
  file: string;
  channel: Channel;
  /** The words said or shown there, exactly. Empty for the picture. */
  quote: string;
  speaker?: string;
  /** It reports the same thing, but does not say all that the statement does. */
  inPart?: true;
}

/** One fact, with every clip that supports it. */
export interface Statement {
  text: string;
  /** From 0 to 1. The footage's own words have 1. */
  support: number;
  citations: Citation[];
  /** The places in the answer of statements, from other footage, that say otherwise. */
  disagreesWith: number[];
}

/** A claim that the critic did not let through. */
export interface Dropped {
  text: string;
  file: string;
  reason: string;
}

export interface Answer {
  question: string;
  persona?: string;
  /** The files and folders that the user named. */
  within?: string[];
  /** The language model that wrote the statements. With none, they are the footage's own sentences. */
  model?: string;
  /** Most important first. Empty when the footage does not answer the question. */
  statements: Statement[];
  dropped: Dropped[];
  notes: string[];
}

export type Verdict = 'supported' | 'contradicted' | 'silent';

/** What the footage says to one sentence. */
export interface CheckedSentence {
  text: string;
  verdict: Verdict;
  support: number;
  /** What is lacking in the footage that comes near. */
  reason?: string;
  /** What supports it or, if the footage is silent, what comes near. */
  citations: Citation[];
  /** What contradicts it. A supported sentence has some where the footage disagrees with itself. */
  against: Citation[];
}

export interface Verification {
  /** That of the least supported sentence. */
  support: number;
  sentences: CheckedSentence[];
  notes: string[];
}

/** Progress that carries all that has been checked so far. */
export interface ProgressWith<Item> extends Progress {
  ready?: Item[];
}
